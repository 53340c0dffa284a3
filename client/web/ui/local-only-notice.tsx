import type { JSX } from 'preact';
import { Notice } from './notice.tsx';

const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Goes beside any link that is meant for other people's devices. */
export function LocalOnlyNotice(): JSX.Element | null {
  if (!THIS_COMPUTER.test(location.hostname)) return null;
  return (
    <Notice>
      This address works on this computer only. To let other devices in, start the server with{' '}
      <code>mazerace serve --host 0.0.0.0</code> and open this page at the computer's network address.
    </Notice>
  );
}
