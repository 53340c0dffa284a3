import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A way to a test's own server, which can be cut at the worst moment. */
export async function cuttableLink(url: string) {
  const sockets = new Set<Socket>();
  let fatal: RegExp | undefined;
  let cuts = 0;
  const cut = () => {
    cuts++;
    for (const socket of sockets) socket.destroy();
  };
  const proxy = createServer((near) => {
    const far = connect(Number(new URL(url).port), '127.0.0.1');
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(socket.setNoDelay());
      socket.on('error', () => {}).on('close', () => sockets.delete(socket) && other.destroy());
    }
    near.pipe(far);
    far.on('data', (data) => {
      if (!fatal?.test(String(data))) return void near.write(data);
      fatal = undefined;
      cut();
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => {
    proxy.close();
    cut();
  });
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    cut,
    cuts: () => cuts,
    /** The next thing from the server that matches is lost, and the connection with it. */
    loseNext(pattern: RegExp) {
      fatal = pattern;
    },
  };
}
