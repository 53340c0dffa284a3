import type { Brush } from './brush.ts';
import { clamp, type Point } from './camera.ts';
import { traceRoute } from './paint-signs.ts';
import { racerColor } from './palette.ts';
import { type Piece, placeOn } from './scene.ts';

/** Up to here each racer gets a large piece. */
const FEW_PIECES = 12;
const MOST_NAMES = 12;
const NAME_CHARACTERS = 18;
const LEAST_NUMBERED_RADIUS = 7;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const FAINT = 0.35;

interface Placed extends Point {
  readonly piece: Piece;
  readonly radius: number;
  /** From the middle of its square: each racer keeps to a lane, so that several on one square all show. */
  readonly lane: Point;
}

export function paintPieces(brush: Brush, pieces: readonly Piece[]): void {
  const placed = pieces.map((piece) => place(brush, piece, pieces.length));
  const { width, height } = brush.camera.window;
  const inView = placed.filter(({ x, y, radius: r }) => x > -r && y > -r && x < width + r && y < height + r);
  for (const each of placed.toReversed()) paintTail(brush, each, pieces.length);
  for (const each of inView.toReversed()) paintPiece(brush, each);
  brush.context.globalAlpha = 1;
  paintNames(brush, inView);
}

function place({ camera }: Brush, piece: Piece, crowd: number): Placed {
  const { scale } = camera;
  const large = crowd <= FEW_PIECES || piece.emphasis === 'strong';
  const radius = Math.max(scale * (crowd === 1 ? 0.38 : large ? 0.32 : 0.26), large ? 9 : 4.5);
  const angle = crowd <= FEW_PIECES ? (piece.seat / crowd + 0.125) * 2 * Math.PI : piece.seat * GOLDEN_ANGLE;
  const reach = crowd === 1 ? 0 : scale * 0.2;
  const lane = { x: reach * Math.cos(angle), y: reach * Math.sin(angle) };
  const { x, y } = camera.centreOf(placeOn(piece.route, piece.move, camera.maze));
  return { piece, radius, lane, x: x + lane.x, y: y + lane.y };
}

function paintTail(brush: Brush, { piece, lane, x, y }: Placed, crowd: number): void {
  const { context, camera } = brush;
  const { route, move, tail = 0 } = piece;
  if (tail === 0 || move === 0 || piece.emphasis === 'faint') return;
  context.strokeStyle = racerColor(piece.seat);
  context.lineWidth = Math.max(crowd <= FEW_PIECES ? 2 : 1, camera.scale * 0.11);
  // Strokes of shrinking length lie on each other, so that the tail fades toward its end.
  const lengths = crowd <= FEW_PIECES ? [tail, tail / 2, tail / 5] : [tail];
  context.globalAlpha = lengths.length === 1 ? 0.75 : 0.5;
  for (const length of lengths) {
    context.beginPath();
    traceRoute(brush, route, Math.max(0, Math.floor(move - length)), Math.floor(move), lane);
    context.lineTo(x, y);
    context.stroke();
  }
}

function paintPiece({ context, palette }: Brush, { piece, x, y, radius }: Placed): void {
  const disc = (color: string, reach: number): void => {
    context.fillStyle = color;
    context.beginPath();
    context.arc(x, y, reach, 0, 2 * Math.PI);
    context.fill();
  };
  const rim = clamp(radius * 0.12, 1, 2.5);
  context.globalAlpha = piece.emphasis === 'faint' ? FAINT : 1;
  if (piece.emphasis === 'strong') disc('#fff', radius + rim * 1.5);
  disc(palette.ink, radius);
  disc(racerColor(piece.seat), radius - rim);
  if (radius < LEAST_NUMBERED_RADIUS) return;
  const bib = String(piece.seat + 1);
  context.font = `700 ${Math.round(radius * (bib.length > 2 ? 0.85 : 1.15))}px ${palette.font}`;
  context.fillStyle = palette.ink;
  context.fillText(bib, x, y + radius * 0.07);
}

/** A name goes above its piece or else below, and is left out where both would cover another name. */
function paintNames({ context, camera, palette }: Brush, placed: readonly Placed[]): void {
  const size = Math.round(clamp(camera.window.height / 52, 11, 22));
  const height = size * 1.55;
  const taken: (Point & { width: number })[] = [];
  context.font = `600 ${size}px ${palette.font}`;
  for (const { piece, x: middle, y: level, radius } of placed.slice(0, 2 * MOST_NAMES)) {
    if (!piece.name || piece.emphasis === 'faint' || taken.length === MOST_NAMES) continue;
    const name = shorten(piece.name);
    const width = context.measureText(name).width + size;
    const x = clamp(middle, width / 2, camera.window.width - width / 2);
    const isFree = (y: number): boolean =>
      y === clamp(y, height / 2, camera.window.height - height / 2) &&
      taken.every((tag) => Math.abs(tag.y - y) > height || Math.abs(tag.x - x) > (tag.width + width) / 2);
    const y = [-1, 1].map((side) => level + side * (radius + height / 2 + 3)).find(isFree);
    if (y === undefined) continue;
    taken.push({ x, y, width });
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    Object.assign(context, { fillStyle: palette.ink, strokeStyle: racerColor(piece.seat), lineWidth: 1.5 });
    context.fill();
    context.stroke();
    context.fillStyle = '#fff';
    context.fillText(name, x, y + size * 0.05);
  }
}

function shorten(name: string): string {
  const characters = [...name];
  return characters.length > NAME_CHARACTERS ? `${characters.slice(0, NAME_CHARACTERS - 1).join('')}…` : name;
}
