import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { encode } from 'uqr';

/** Dark on light in either theme, since not every camera reads the reverse. As wide as its container. */
export function QrCode({ text, label }: { readonly text: string; readonly label: string }): JSX.Element {
  const { size, outline } = useMemo(() => {
    const { size, data } = encode(text, { border: 3, ecc: 'M' });
    const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
    return { size, outline: squares.join('') };
  }, [text]);
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <rect width={size} height={size} rx="1.5" fill="#fff" />
      <path d={outline} fill="#121a26" shape-rendering="crispEdges" />
    </svg>
  );
}
