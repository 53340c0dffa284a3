import { describe, expect, test } from 'vitest';
import { readMaze } from '../../../../shared/maze/formats/index.ts';
import { reading } from '../../../support/maze-summary.ts';
import { at, BOXED, boxed, OPEN } from './sample-grids.ts';

describe('a grid is known by its symbols', () => {
  test.each([
    ['raw', 'W EX'],
    ['cmu', 'WPSF'],
    ['stars', '* sf'],
    ['stars', '*.se'],
    ['stars', '* SX'],
    ['hash', '# AB'],
    ['hash', '#.SG'],
    ['hash', '# EX'],
    ['hash', '#*SE'],
    ['hash', '#0AZ'],
    ['crosses', 'XOSG'],
    ['crosses', 'X SF'],
    ['pacman', '% P.'],
    ['pacman', '%GP.'],
    ['digits', '10re'],
    ['symbols', '█ SE'],
  ])('%s: "%s" as wall, floor, entrance and exit', (format, symbols) => {
    expect(reading(boxed(symbols))).toBe(BOXED);
    expect(readMaze(boxed(symbols))).toMatchObject({ value: { format } });
  });

  test('raw, where exits side by side look like a doubled wall', () => {
    expect(readMaze('E   \n  XX\n')).toMatchObject({
      value: { format: 'raw', maze: { width: 4, exits: [at(2, 1), at(3, 1)] } },
    });
  });
});

test.each([
  ['a small letter after its mark', 'Soxx\nxooo\nxxoE', '0,0 > 3,2: ..##/#.../##..'],
  ['both marks', 'sxe\noxo\nooo', '0,0 > 2,0: .#./.#./...'],
])('a first row with %s is no title', (_, text, maze) => {
  expect(reading(text)).toBe(maze);
});

describe('a grid reads the same however it is laid out', () => {
  test.each([
    ['its size, rows first', `4 5\n${boxed('# SE')}`],
    ['its size, columns first', `5,4\n${boxed('# SE')}`],
    ['its size on two lines', `4\n5\n${boxed('# SE')}`],
    ['its size as 5x4', `5x4\n\n${boxed('# SE')}`],
    ['its size in words', `rows: 4\ncols: 5\n${boxed('# SE')}`],
    ['an underlined title', `Original maze\n-------------\n${boxed('# SE')}`],
    ['a comment that begins with the wall symbol', `# level 2, by Åsa\n${boxed('# SE')}`],
    ['a title in another script', `迷路\n${boxed('# SE')}`],
    ['words below it', `${boxed('# SE')}\n\nThis one is easy.`],
    ['a key below it', `${boxed('# SE')}\n\n# = wall`],
    ['an indent', boxed('# SE').replace(/^/gm, '    ')],
    ['spaces past the east wall', boxed('# SE').replace(/$/gm, ' ')],
    ['one stray space', boxed('% P.').replace('.%', '.% ')],
    ['an empty line inside its walls', boxed('# SE').replace('E#', 'E#\n')],
    ['no-break spaces', boxed('#\u00a0SE')],
    ['a space between squares', boxed('#.SE', ' ')],
    ['a space between squares, and spaces for floor', boxed('# SE', ' ')],
    ['two characters a square', boxed('█ SE').replace(/./g, (symbol) => (symbol === '█' ? '██' : `${symbol} `))],
    ['commas', boxed('10SE', ',')],
    ['tabs', boxed('10SE', '\t')],
    ['empty cells for floor', boxed('# SE', ';').replaceAll(' ', '')],
    ['quoted cells, and an empty row', `${boxed('10SE', ',').replace(/\w/g, '"$&"')}\n,,,,\n`],
    ['a list of strings', `maze = [\n${boxed('# SE').replace(/.+/g, '  "$&",')}\n]`],
    ['the ends as row and column', `4 5\n1 1\n1 3\n${boxed('1000', ' ')}`],
    ['the ends as x and y', `5 4\n1 1\n3 1\n${boxed('1000', ' ')}`],
    ['the ends counted from 1', `4 5\n2 2\n2 4\n${boxed('#...')}`],
  ])('with %s', (_, text) => {
    expect(reading(text)).toBe(BOXED);
  });
});

test.each([
  [
    'its ends in the side walls',
    '#######\nS     #\n# ### #\n#   # E\n#######',
    '0,1 > 6,3: #######/......#/#.###.#/#...#../#######',
  ],
  [
    'its marks in even columns',
    '#########\n# A   B #\n# ##### #\n#########',
    '2,1 > 6,1: #########/#.......#/#.#####.#/#########',
  ],
])('an ordinary maze with %s is not read at half its width', (_, text, maze) => {
  expect(reading(text)).toBe(maze);
});

describe('in raw, spaces are squares', () => {
  test.each([
    ['trimmed rows are floor to the end', 'E\n WW\n\nWW X\n', '0,0 > 3,3: ..../.##./..../##..'],
    ['a column of spaces that every row has is kept', 'EW \nWX \n', '0,0 > 1,1: .#./#..'],
    ['a first or last row of spaces is kept', '   \nEWX\n   \n', '0,1 > 2,1: .../.#./...'],
    ['empty lines around the maze are not rows', '\n\nEWX\n\n', '0,0 > 2,0: .#.'],
    ['upright walls are not spaced-out squares', 'E W   W\n  W W W\n    W X', '0,0 > 6,2: ..#...#/..#.#.#/....#..'],
    ['a size restores trimmed rows', '4 3\n\ns*f\n*\n\n', '0,1 > 2,1: .../.#./#../...'],
  ])('%s', (_, text, maze) => {
    expect(reading(text)).toBe(maze);
  });
});

describe('a grid of digits shows which digit is the wall', () => {
  test.each([
    ['by a rows line and a columns line', '3\n4\n1101\n0111\n1001', OPEN],
    ['by corners of 0', '3 4\n0 0 1 0\n1 0 0 0\n0 1 1 0', OPEN],
    ['by corners of 1', '{{1,1,0,1},\n{0,1,1,1},\n{1,0,0,1}};', OPEN],
    ['on one line', 'grid = [[0,0,1,0],[1,0,0,0],[0,1,1,0]]', OPEN],
    ['as decimals', '0.0e+00 0.0e+00 1.0e+00 0.0e+00\n1. 0. 0. 0.\n0.0 1.0 1.0 0.0', OPEN],
    ['by an outer wall with two gaps', '11111\n00001\n11101\n10001\n10111', '0,1 > 1,4: #####/....#/###.#/#...#/#.###'],
    [
      'by three walls that touch its border',
      '01000\n01010\n00010\n11010\n00010',
      '0,0 > 4,4: .#.../.#.#./...#./##.#./...#.',
    ],
    [
      'by ones that lie scattered about a way of zeros',
      'S0010\n10000\n00101\n10000\n0010E',
      '0,0 > 4,4: ...#./#..../..#.#/#..../..#..',
    ],
    ['when its size looks like a row', '2\n1\n1\n1', '0,0 > 0,1: ./.'],
  ])('%s', (_, text, maze) => {
    expect(reading(text)).toBe(maze);
  });
});

test('gaps in the outer wall stand in for missing marks, and the reader says so', () => {
  expect(reading('#.###\n#...#\n###.#')).toBe('1,0 > 3,2: #.###/#...#/###.#');
  expect(reading('#.###\n#..E#\n#####')).toBe('1,0 > 3,1: #.###/#...#/#####');
  expect(readMaze('#.###\n#..S#\n#####')).toMatchObject({
    value: { assumptions: ['the exit is the gap in the outer wall'] },
  });
});

test('flags outrank marks, but open no wall', () => {
  expect(reading(boxed('# SE'), { entrance: at(2, 2) })).toBe('2,2 > 3,1: #####/#.#.#/#...#/#####');
  expect(reading(boxed('# SE'), { exits: [at(0, 0)] })).toBe('The exit at 0,0 is a wall.');
  expect(reading(boxed('# SE'), { exits: [at(9, 0)] })).toBe('The exit at 9,0 is outside the 5×4 maze.');
});

describe('symbols that the user names', () => {
  test.each([
    ['bars as blocks', 'S+-\n.|.\n..E', { wall: '+-|', floor: '.' }, '0,0 > 2,2: .##/.#./...'],
    ['a last row of dashes', 'S#E\n-#-\n---', { wall: '#', floor: '-' }, '0,0 > 2,0: .#./.#./...'],
    [
      'numbers for ends',
      '3,9\n7,7\n5,3',
      { wall: '3', floor: '7', entrance: at(1, 0), exits: [at(0, 2)] },
      '1,0 > 0,2: #./../.#',
    ],
    ['any number but the floor', '255,0,-1\n255,0,-1\n255,0,-1', { floor: '0' }, '1,0 > 1,2: #.#/#.#/#.#'],
    ['a list with commas', '1,S,2\n1,0,2\n1,E,2', { wall: '1,2' }, '1,0 > 1,2: #.#/#.#/#.#'],
    ['a usual mark as wall', 'SSS\nA.B', { wall: 's' }, '0,1 > 2,1: ###/...'],
    ['pairs as two squares', '######\nS   E \n######', { wall: '#' }, '0,1 > 4,1: ######/....../######'],
    ['digits and spaces, spaced out', boxed('1 SE', ' '), { wall: '1' }, BOXED],
    ['pairs as one square', '▒▒▒▒▒▒\nS   E \n▒▒▒▒▒▒', { wall: '▒▒' }, '0,1 > 2,1: ###/.../###'],
  ])('read %s', (_, text, flags, maze) => {
    expect(reading(text, flags)).toBe(maze);
  });

  test.each([
    ['name one symbol twice', boxed('#.SE'), { wall: '#.', floor: '.' }, /"\." cannot be in both/],
    ['are not in the file', boxed('#.SE'), { wall: '*' }, /No square here is "\*"/],
    ['leave a symbol out', boxed('#~SE'), { wall: '#', floor: '.' }, /^line 3: --wall and --floor leave out "~"/],
    [
      'would make squares of headings',
      '0,1,2,3,4\nS,1,0,0,0\n0,0,0,1,E',
      { wall: '1' },
      /^line 1: only this line has "234"/,
    ],
    ['are one value', '10,2\n2,10', { wall: '10', floor: '2' }, /"10" is one value/],
    ['leave marks that nobody else uses', '# ###\n#o *#\n### #', { wall: '#' }, /no entrance and no exit/],
    ['come with a file that is no grid', 'square(0, 0, entrance).', { wall: '#' }, /this is terms/],
  ])('are refused if they %s', (_, text, flags, message) => {
    expect(reading(text, flags)).toMatch(message);
  });
});

test.each([
  [boxed('# SE'), {}, []],
  [boxed('# ES'), {}, ['"S" marks the entrance and "E" marks the exit']],
  ['953\ned6\n\n0 1\n1 1', {}, ['the ends are written as x,y, and not as row,column']],
  ['953\ned6\n\n0,1\n1,1\nNEESW', {}, []],
  [
    '0 1\n0 0',
    {},
    ['1 is wall and 0 is floor', 'the entrance is the north-west corner and the exit is the south-east corner'],
  ],
  ['0 1\n0 0', { wall: '1', entrance: at(0, 1) }, ['the exit is the south-east corner']],
  [boxed('XOBE'), {}, ['"X" is wall and "O" is floor', '"B" marks the entrance and "E" marks the exit']],
  [boxed('# EX'), {}, ['"E" marks the entrance and "X" marks the exit']],
  [boxed('W EX'), {}, []],
  ['#####\n#S F#\n#F  #\n#####', {}, ['every "F" is an exit']],
  [`#####\n${boxed('# SE')}`, {}, ['line 1 is a row of the maze, and not a rule beside it']],
  [`${boxed('# SE')}\n\n#####`, {}, ['line 6 is a row of the maze, and not a rule beside it']],
  ['S##.#\n.#.##\n.###.\n.#.#E', {}, ['"#" is wall and "." is floor']],
  ['=====\n=S=E=\n= = =\n=   =\n=====', {}, ['"=" is wall and a space is floor']],
  ['.S...\n.###.\n.#.#.\n.#.#.\n...E.', {}, ['"#" is wall and "." is floor']],
  ['S#2\n3 E', { wall: '#' }, ['"23" and the space are all floor']],
  [boxed('# SE', ' '), {}, ['a square is two characters wide, as in "# "']],
])('every guess is told, and nothing that the file or the user says: %$', (text, flags, assumptions) => {
  expect(readMaze(text, flags)).toMatchObject({ value: { assumptions } });
});
