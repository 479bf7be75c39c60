export const copilot = { name: 'copilot' };
