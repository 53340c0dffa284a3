import { SOLVERS } from '../../../shared/maze/solvers/index.ts';
import { describeStatus } from '../../../shared/rules/outcome.ts';
import type { Replay } from '../../../shared/rules/replay.ts';
import type { Scene } from '../board/scene.ts';
import { wholeTerrain } from '../board/terrain.ts';
import { Director } from '../replay/director.ts';
import { Timeline } from '../replay/timeline.ts';
import { countOf, formatNumber } from '../ui/wording.ts';
import type { Bench } from './bench.ts';
import type { Draft } from './draft.ts';
import type { Search } from './jobs.ts';

/** A solver's or a house bot's try at the draft, ready to be played. */
export interface Trial {
  readonly name: string;
  readonly timeline: Timeline;
  /** What the timeline counts. */
  readonly unit: 'Square' | 'Move';
  readonly summary: string;
  scene(elapsedMs: number, fog: boolean): Scene;
}

export async function runTrial(bench: Bench, draft: Draft, name: string): Promise<Trial> {
  return SOLVERS.has(name)
    ? solverTrial(name, await bench.run('solve', draft, name))
    : botTrial(name, await bench.run('race', draft, name));
}

function solverTrial(name: string, { maze, tried, triedAt, way }: Search): Trial {
  const timeline = new Timeline({ maze, status: 'finished', runs: [] }, tried);
  const terrain = wholeTerrain(timeline.maze);
  let still: { shown: number; scene: Scene } | undefined;

  function sceneAt(shown: number): Scene {
    // The squares tried last are the hottest, so the search's front stands out.
    function heat(index: number): number {
      const at = triedAt[index] ?? 0;
      return at === 0 || at > shown ? 0 : (at / shown) ** 4 + Number.EPSILON;
    }
    if (shown < tried) return { terrain, heat };
    return { terrain, heat: (index) => Math.min(heat(index), Number.EPSILON), ways: way ? [{ route: way }] : [] };
  }

  return {
    name,
    timeline,
    unit: 'Square',
    summary: `${formatNumber(tried)} tried · ${way ? `path ${formatNumber(way.length - 1)}` : 'no solution found'}`,
    scene(elapsedMs) {
      const moving = timeline.advance(elapsedMs);
      if (still?.shown !== timeline.move) still = { shown: timeline.move, scene: sceneAt(timeline.move) };
      return { ...still.scene, moving };
    },
  };
}

function botTrial(name: string, replay: Replay): Trial {
  const timeline = new Timeline(replay);
  const director = new Director(timeline);
  const summaries = replay.standings.map(({ status, moves, marks }) => {
    const result = status === 'finished' ? `${marks?.toFixed(1)} marks` : describeStatus(status);
    return `${countOf(moves, 'move')} · ${result}`;
  });
  return {
    name,
    timeline,
    unit: 'Move',
    summary: summaries.join(),
    scene: (elapsedMs, fog) => director.scene({ follow: 0, fog, heat: false, shortest: false }, elapsedMs),
  };
}
