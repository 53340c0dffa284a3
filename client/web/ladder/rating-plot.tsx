import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { clamp } from '../board/camera.ts';
import { countOf, formatNumber } from '../ui/wording.ts';

const ABOUT_TICKS = 5;

interface PlotProps {
  /** Oldest first. */
  readonly ratings: readonly number[];
  /** The number of the race that gave the last of them. */
  readonly lastRace: number;
}

/** Everything is placed in percentages, so the plot takes any width while its text keeps its size. */
export function RatingPlot({ ratings, lastRace }: PlotProps): JSX.Element {
  const [pointed, point] = useState<number>();
  const last = ratings.length - 1;
  const firstRace = lastRace - last;
  const step = roundStep(Math.max(...ratings) - Math.min(...ratings));
  const bottom = step * Math.floor(Math.min(...ratings) / step);
  const top = step * (Math.floor(Math.max(...ratings) / step) + 1);
  const across = (place: number): number => (last === 0 ? 50 : (100 * place) / last);
  const down = (rating: number): number => (100 * (top - rating)) / (top - bottom);
  const line = ratings.map((rating, place) => `${across(place)},${down(rating)}`).join(' ');
  const shown = pointed ?? last;
  const [first, latest, marked] = [0, last, shown].map((place) => ratings[place]?.toFixed(1));
  const dot = { cx: `${across(shown)}%`, cy: `${down(ratings[shown] ?? 0)}%` };

  function follow({ clientX, currentTarget }: PointerEvent & { currentTarget: SVGSVGElement }): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    point(clamp(Math.round((last * (clientX - left)) / width), 0, last));
  }

  return (
    <div class="rating-plot">
      <p class="muted small">
        Race {formatNumber(firstRace + shown)}: <strong>{marked}</strong>
      </p>
      <svg
        role="img"
        aria-label={`The rating went from ${first} to ${latest} over ${countOf(ratings.length, 'race')}.`}
        onPointerMove={follow}
        onPointerLeave={() => point(undefined)}
      >
        {ticks(bottom, top, step).map((rating) => (
          <g key={rating}>
            <line x2="100%" y1={`${down(rating)}%`} y2={`${down(rating)}%`} />
            <text x="-8" y={`${down(rating)}%`} dy="0.35em" text-anchor="end">
              {rating}
            </text>
          </g>
        ))}
        {ticks(firstRace, lastRace, roundStep(last)).map((race) => (
          <text key={race} x={`${across(race - firstRace)}%`} y="100%" dy="1.5em" text-anchor="middle">
            {formatNumber(race)}
          </text>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`${across(0)},100 ${line} ${across(last)},100`} />
          <polyline points={line} />
        </svg>
        <circle {...dot} r="5" />
      </svg>
    </div>
  );
}

/** A whole step of 1, 2 or 5 times a power of ten. */
function roundStep(span: number): number {
  const rough = Math.max(1, span / ABOUT_TICKS);
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

function ticks(least: number, most: number, step: number): number[] {
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, place) => (first + place) * step);
}
