import { quote } from 'shlex';
import type { Profile } from './profile.js';

// A profile in the terms of Anthropic's sandbox runtime, in which mam runs a check and some agents run their commands.

/** The port inside the sandbox on which the runtime's proxy listens. */
const proxyPort = 3128;

/** The runtime's `network` and `filesystem` settings. */
export function runtimeSettingsFor({ hosts, ports, writable, readOnly, secrets }: Profile) {
  return {
    network: {
      allowedDomains: [...hosts, ...ports.map((port) => `127.0.0.1:${port}`)],
      deniedDomains: [],
      strictAllowlist: true,
      allowLocalBinding: true,
    },
    filesystem: { allowWrite: writable, denyWrite: readOnly, denyRead: secrets },
  };
}

/** On Linux a command has a loopback of its own, so each granted port gets a listener there that leads out through the proxy. */
function bridgesTo(ports: number[]): string[] {
  const bridge = (port: number) =>
    `(socat TCP-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr "PROXY:127.0.0.1:127.0.0.1:${port},proxyport=${proxyPort},proxyauth=srt:\${mam_login##*:}" >/dev/null 2>&1 &)`;
  const awaitListener = (port: number) =>
    `mam_tries=0; until grep -qi ':${port.toString(16).padStart(4, '0')} 0*:0000 0A' /proc/net/tcp /proc/net/tcp6 2>/dev/null || [ $((mam_tries += 1)) -gt 500 ]; do sleep 0.01; done`;
  return [`mam_login=\${HTTP_PROXY%@*}`, ...ports.map(bridge), ...[proxyPort, ...ports].map(awaitListener)];
}

/** Shell text that goes before each command in the runtime's sandbox. It sets the profile's variables and opens its ports. */
export function runtimePreludeFor({ variables, ports }: Profile): string {
  // The runtime's own list would send requests for a granted host on a private network past the proxy, where nothing answers.
  const direct = 'localhost,127.0.0.1,::1';
  return [
    ...Object.entries({ ...variables, NO_PROXY: direct, no_proxy: direct }).map(
      ([name, value]) => `export ${name}=${quote(value)}`,
    ),
    ...(process.platform === 'linux' ? bridgesTo(ports) : []),
  ].join('\n');
}
