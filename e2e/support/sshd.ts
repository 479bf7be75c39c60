import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';

const sshd = '/usr/sbin/sshd';

/** In CI the tests must run. */
export const lacksSshd = !existsSync(sshd) && !process.env.CI;

/**
 * Makes the scratch `far` a machine that the scratch `near` reaches as `dev`, through a real sshd on loopback.
 * The test holds each connection, and so can cut or freeze it. `silent` is a machine that never says a word.
 */
export async function connectMachines(near, far) {
  const file = (name) => join(far.dir, name);
  for (const key of ['host-key', 'user-key'])
    await far.run('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file(key)]);
  symlinkSync(far.executable, file('bin/mam'));
  // As many people's do, this prints something at each login.
  far.write('home/.bashrc', 'echo Welcome');
  const variables = Object.entries(far.env).map(([name, value]) => `"${name}=${value}"`);
  const settings = [
    `HostKey ${file('host-key')}`,
    `AuthorizedKeysFile ${file('user-key.pub')}`,
    'StrictModes no',
    'UsePAM no',
    'PermitUserRC no',
    'PasswordAuthentication no',
    `SetEnv ${variables.join(' ')}`,
  ];
  far.write('sshd_config', `${settings.join('\n')}\n`);

  const sockets = [];
  const link = { logins: 0, isFrozen: false, cut: () => sockets.splice(0).map((socket) => socket.destroy()) };
  const listen = async (onSocket) => {
    const server = createServer((socket) => {
      sockets.push(socket.on('error', () => {}));
      onSocket(socket);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    return server.address().port;
  };
  const port = await listen((socket) => {
    link.logins += 1;
    const server = execa(sshd, ['-i', '-f', file('sshd_config'), '-E', file('sshd.log')], {
      env: far.env,
      extendEnv: false,
      reject: false,
      buffer: false,
    });
    socket.on('data', (chunk) => link.isFrozen || server.stdin.write(chunk)).on('close', () => server.stdin.end());
    server.stdout.on('data', (chunk) => link.isFrozen || socket.write(chunk)).on('end', () => socket.end());
  });
  const silentPort = await listen(() => {});
  onTestFinished(() => void link.cut());

  near.write('known_hosts', `[127.0.0.1]:${port} ${readFileSync(file('host-key.pub'), 'utf8')}`);
  const common = [
    'HostName 127.0.0.1',
    `IdentityFile ${file('user-key')}`,
    'IdentitiesOnly yes',
    `UserKnownHostsFile ${join(near.dir, 'known_hosts')}`,
    'GlobalKnownHostsFile none',
    `Port ${port}`,
  ];
  near.write(
    'ssh_config',
    `Host silent\nPort ${silentPort}\nHost stranger\nHostKeyAlias stranger\nHost *\n${common.join('\n')}\n`,
  );
  // ssh finds ~/.ssh by the user's account, and not by HOME.
  near.write('bin/ssh', `#!/bin/sh\nexec /usr/bin/ssh -F ${join(near.dir, 'ssh_config')} "$@"\n`);
  chmodSync(join(near.dir, 'bin', 'ssh'), 0o755);
  return link;
}
