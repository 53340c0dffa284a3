import './race.css';
import type { JSX } from 'preact';

const MEANINGS = {
  unseen: 'Unseen',
  seen: 'Seen',
  visited: 'Visited',
  trodden: 'Visited',
  wall: 'Wall',
  exit: 'Exit',
  heat: 'Few to many visits',
  path: 'Path handed in',
  shortest: 'Shortest way',
};

export type Sign = keyof typeof MEANINGS;

export const FOG_SIGNS: readonly Sign[] = ['unseen', 'seen', 'visited', 'wall', 'exit'];

export function Legend({ signs, pathColor }: { readonly signs: readonly Sign[]; pathColor?: string }): JSX.Element {
  return (
    <ul class="legend" aria-label="Legend">
      {signs.map((sign) => (
        <li key={sign}>
          <span class={`swatch ${sign}`} style={{ background: sign === 'path' ? pathColor : undefined }} />
          {MEANINGS[sign]}
        </li>
      ))}
    </ul>
  );
}
