import { vi } from 'vitest';

// The plugin spaces requests by the real clock, writes even by seconds, which would take most of the suite's time.
vi.mock('@octokit/plugin-throttling', async (original) => {
  const { throttling } = await original<typeof import('@octokit/plugin-throttling')>();
  const atOnce = { key: () => ({ schedule: async (_, work, ...args) => work(...args) }) };
  return {
    throttling: (client, options) =>
      throttling(client, { throttle: { ...options.throttle, global: atOnce, write: atOnce, notifications: atOnce } }),
  };
});
