import { join } from 'node:path';
import type { HomeContext, Launch, LaunchContext, WorkerSandbox } from '@multi-agent-mux/core/adapter';
import { findPaths, MamError, ofEmptyFolder, readText, takeFlag } from '@multi-agent-mux/core/adapter';
import { launch } from './launch.js';

/** Skills lie in folders by category. */
export const guidance = ({ realHome }: HomeContext) => ({
  skills: [join(realHome, 'skills'), ...findPaths(realHome, 'skills', /^[^.]+$/)],
});

/**
 * A module that gives Hermes the tools of the sandbox's server, which Hermes itself could call only with an optional package.
 * The observer runs it once the chat's module has been loaded.
 */
const toolsSource = (toolServer: string) => `import json
import subprocess
import sys
import threading


from tools.registry import registry

server = subprocess.Popen([${JSON.stringify(toolServer)}], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
turn = threading.Lock()


def ask(method, params):
    with turn:
        server.stdin.write(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode() + b"\\n")
        server.stdin.flush()
        answer = json.loads(server.stdout.readline())
    return answer.get("result") or {"content": [{"text": json.dumps(answer)}]}


def handler_for(name):
    def handle(arguments, **_):
        parts = ask("tools/call", {"name": name, "arguments": arguments})["content"]
        return "".join(part.get("text", "[An image, which you cannot be shown]") for part in parts)

    return handle


# It would fetch what a message names after an @, outside the sandbox. Hermes skips that if it fails.
sys.modules["agent.context_references"] = None

ask("initialize", {"protocolVersion": "2025-03-26", "capabilities": {}, "clientInfo": {"name": "hermes", "version": "1"}})
for tool in ask("tools/list", {})["tools"]:
    name = "mam_" + tool["name"]
    schema = {"name": name, "description": tool["description"], "parameters": tool["inputSchema"]}
    registry.register(name=name, toolset="mam", schema=schema, handler=handler_for(tool["name"]))
`;

function refuseOtherAgents({ args, realHome }: LaunchContext): void {
  const settings = [join(realHome, 'config.yaml'), '/etc/hermes/config.yaml'].map((path) => readText(path) ?? '');
  const [name] = /codex_app_server|\w+-acp\b/.exec([...settings, ...args].join('\n').replace(/(^|\s)#.*/g, '')) ?? [];
  if (name)
    throw new MamError(
      'refused',
      `With ${name}, Hermes runs another agent, whose tools would be outside the sandbox.`,
      'Make that agent the worker, or give this one a `home` whose config.yaml does not name it.',
    );
}

/** It has only the sandbox's tools. Its safe mode turns off the user's plugins, hooks and MCP servers. */
export function launchConfined(context: LaunchContext, { toolServer }: WorkerSandbox): Launch {
  refuseOtherAgents(context);
  const args = [...context.args];
  for (const flag of ['--toolsets', '-t']) takeFlag(args, flag);
  const plain = launch({
    ...context,
    instructions: `${ofEmptyFolder}\n${context.instructions}`,
    args: [...args, '--toolsets', 'mam'],
  });
  return {
    ...plain,
    env: { ...plain.env, HERMES_SAFE_MODE: '1' },
    files: { ...plain.files, 'python/sandbox_tools.py': toolsSource(toolServer) },
  };
}
