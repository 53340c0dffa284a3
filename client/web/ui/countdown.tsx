import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatClock } from './wording.ts';

const TICK_MS = 250;

export function Countdown({ until }: { readonly until: number }): JSX.Element {
  const secondsLeft = (): number => Math.max(0, Math.ceil((until - Date.now()) / 1000));
  const [seconds, setSeconds] = useState(secondsLeft);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(secondsLeft), TICK_MS);
    return () => clearInterval(timer);
  }, [until]);
  return <span role="timer">{formatClock(seconds)}</span>;
}
