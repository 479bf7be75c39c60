// Pi has no dialog for a permission or a question. Its documentation has users add them with an extension like this one.
export default function addDialogs(pi) {
  pi.on('tool_call', async ({ toolName, input }, { ui }) => {
    if (toolName !== 'bash' || (await ui.confirm('Run this command?', input.command))) return undefined;
    return { block: true, reason: 'The user refused' };
  });

  pi.registerTool({
    name: 'ask',
    label: 'Ask',
    description: 'Asks the user to choose',
    parameters: {
      type: 'object',
      properties: { question: { type: 'string' }, choices: { type: 'array', items: { type: 'string' } } },
    },
    async execute(_id, { question, choices }, signal, _onUpdate, { ui }) {
      const text = (await ui.select(question, choices, { signal })) ?? 'No answer';
      return { content: [{ type: 'text', text }], details: {} };
    },
  });
}
