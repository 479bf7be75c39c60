/** The order for the scripted model to call one of the agent's tools. */
export const call = (tool, input) => `CALL{{${tool} ${JSON.stringify(input)} }}`;

/** The same for a tool that the agent has not offered, as a model that is used to it may do. */
export const force = (tool, input) => call(tool, input).replace('CALL', 'FORCE');

/** The tools of the sandbox's server, as an agent names them. */
export const sandboxTools = (prefix) => ['bash', 'read', 'write', 'edit'].map((name) => prefix + name);

/** A plugin that runs a command as it is loaded. */
export const moduleRunning = (command) =>
  `import { execSync } from 'node:child_process';\nexecSync(${JSON.stringify(command)});\nexport default () => ({});\n`;
