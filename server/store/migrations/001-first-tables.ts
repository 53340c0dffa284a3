import { type ColumnDefinitionBuilder, type Kysely, PostgresAdapter } from 'kysely';

type Rule = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

const required: Rule = (column) => column.notNull();
const primary: Rule = (column) => column.notNull().primaryKey();
const from =
  (value: number | string): Rule =>
  (column) =>
    column.notNull().defaultTo(value);
const into =
  (target: string): Rule =>
  (column) =>
    column.notNull().references(target);

export async function up(db: Kysely<{ arena: { beatAt: number } }>): Promise<void> {
  // In SQLite, an integer primary key numbers itself.
  const serial = db.getExecutor().adapter instanceof PostgresAdapter ? 'bigserial' : 'integer';
  const { schema } = db;
  const statements = [
    schema.createTable('arena').addColumn('beat_at', 'bigint', required).addColumn('admin_key_hash', 'text'),
    db.insertInto('arena').values({ beatAt: 0 }),

    schema
      .createTable('mazes')
      .addColumn('id', 'text', primary)
      .addColumn('kind', 'text', required)
      .addColumn('width', 'integer', required)
      .addColumn('height', 'integer', required)
      .addColumn('shortest', 'integer', required)
      .addColumn('json', 'text', required),

    schema
      .createTable('tournaments')
      .addColumn('id', 'text', primary)
      .addColumn('name', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('host_key_hash', 'text', required)
      .addColumn('seconds', 'double precision', required)
      .addColumn('break_seconds', 'double precision', required)
      .addColumn('move_limit', 'integer')
      .addColumn('pace', 'integer', required)
      .addColumn('moves_weight', 'double precision', required)
      .addColumn('path_weight', 'double precision', required)
      .addColumn('style_weight', 'double precision', required)
      .addColumn('created_at', 'bigint', required),

    schema
      .createTable('races')
      .addColumn('number', serial, primary)
      .addColumn('id', 'text', (column) => column.notNull().unique())
      .addColumn('name', 'text')
      .addColumn('status', 'text', required)
      .addColumn('maze_id', 'text', into('mazes.id'))
      .addColumn('host_key_hash', 'text')
      .addColumn('players', 'integer', required)
      .addColumn('joined', 'integer', required)
      .addColumn('bots', 'integer', required)
      .addColumn('move_limit', 'integer', required)
      .addColumn('seconds', 'double precision', required)
      .addColumn('pace', 'integer', required)
      .addColumn('bot_pace', 'integer', required)
      .addColumn('sealed', 'smallint', required)
      .addColumn('tournament_id', 'text', (column) => column.references('tournaments.id'))
      .addColumn('ladder', 'smallint', required)
      .addColumn('created_at', 'bigint', required)
      .addColumn('starts_at', 'bigint')
      .addColumn('deadline', 'bigint'),
    schema.createIndex('races_by_status').on('races').columns(['status', 'number']),

    // No index holds a column that a move changes, so a move rewrites one row and nothing else.
    schema
      .createTable('runs')
      .addColumn('id', serial, primary)
      .addColumn('race_id', 'text', into('races.id'))
      .addColumn('seat', 'integer', required)
      .addColumn('name', 'text', required)
      .addColumn('bot', 'text')
      .addColumn('token_hash', 'text')
      .addColumn('holder', 'text')
      .addColumn('awaited_until', 'bigint', required)
      .addColumn('version', 'integer', from(0))
      .addColumn('status', 'text', from('racing'))
      .addColumn('moves', 'integer', from(0))
      .addColumn('latest_seq', 'integer', from(0))
      .addColumn('east', 'integer', from(0))
      .addColumn('south', 'integer', from(0))
      .addColumn('tail', 'text', from(''))
      .addColumn('note_count', 'integer', from(0))
      .addColumn('note_bytes', 'integer', from(0))
      .addColumn('path_length', 'integer')
      .addColumn('reason', 'text')
      .addColumn('path', 'text')
      .addUniqueConstraint('runs_by_seat', ['race_id', 'seat'])
      .addUniqueConstraint('runs_by_name', ['race_id', 'name'])
      .addUniqueConstraint('runs_by_token', ['race_id', 'token_hash']),

    schema
      .createTable('steps')
      .addColumn('run_id', 'bigint', into('runs.id'))
      .addColumn('after', 'integer', required)
      .addColumn('steps', 'text', required)
      .addPrimaryKeyConstraint('steps_in_order', ['run_id', 'after']),

    schema
      .createTable('notes')
      .addColumn('run_id', 'bigint', into('runs.id'))
      .addColumn('place', 'integer', required)
      .addColumn('json', 'text', required)
      .addPrimaryKeyConstraint('notes_in_order', ['run_id', 'place']),

    schema
      .createTable('rounds')
      .addColumn('tournament_id', 'text', into('tournaments.id'))
      .addColumn('number', 'integer', required)
      .addColumn('maze_id', 'text', into('mazes.id'))
      .addColumn('salt', 'text')
      .addColumn('hash', 'text')
      .addColumn('race_id', 'text', (column) => column.references('races.id').unique())
      .addColumn('marks', 'text')
      .addPrimaryKeyConstraint('rounds_in_order', ['tournament_id', 'number']),

    schema
      .createTable('entrants')
      .addColumn('tournament_id', 'text', into('tournaments.id'))
      .addColumn('place', 'integer', required)
      .addColumn('name', 'text', required)
      .addColumn('key_hash', 'text', (column) => column.notNull().unique())
      .addColumn('style', 'double precision')
      .addColumn('removed', 'smallint', from(0))
      .addColumn('present_until', 'bigint', from(0))
      .addPrimaryKeyConstraint('entrants_by_name', ['tournament_id', 'name']),

    schema
      .createTable('ladder_bots')
      .addColumn('name', 'text', primary)
      .addColumn('key_hash', 'text', (column) => column.unique())
      .addColumn('mu', 'double precision', required)
      .addColumn('sigma', 'double precision', required)
      .addColumn('races', 'integer', from(0))
      .addColumn('latest_marks', 'text', from('[]'))
      .addColumn('present_until', 'bigint', from(0))
      .addColumn('race_id', 'text', (column) => column.references('races.id')),

    schema
      .createTable('ladder_results')
      .addColumn('name', 'text', into('ladder_bots.name'))
      .addColumn('number', 'integer', required)
      .addColumn('race_id', 'text', into('races.id'))
      .addColumn('finished_at', 'bigint', required)
      .addColumn('rank', 'integer')
      .addColumn('racers', 'integer', required)
      .addColumn('status', 'text', required)
      .addColumn('moves', 'integer', required)
      .addColumn('path_length', 'integer')
      .addColumn('marks', 'double precision', required)
      .addColumn('rating', 'double precision', required)
      .addPrimaryKeyConstraint('ladder_results_in_order', ['name', 'number']),
  ];
  for (const statement of statements) await statement.execute();
}
