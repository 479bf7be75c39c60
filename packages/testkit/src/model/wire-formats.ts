import { geminiRoute } from './gemini-requests.js';
import type { Answer } from './script.js';

/** An answer as one JSON document, and as the events of a stream. */
export interface Encoded {
  whole: object;
  events: (Record<string, unknown> | '[DONE]')[];
}

type Encoder = (answer: Answer, id: string, model: string) => Encoded;

const anthropicMessages: Encoder = ({ text, call, tokens: { input, cached, output } }, id, model) => {
  const usage = { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: output };
  const base = { id: `msg_${id}`, type: 'message', role: 'assistant', model, usage };
  const stop_reason = call ? 'tool_use' : 'end_turn';
  const block = call ? { type: 'tool_use', id: `toolu_${id}`, ...call } : { type: 'text', text };
  const [opening, delta] = call
    ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }]
    : [{ text: '' }, { type: 'text_delta', text }];
  return {
    whole: { ...base, content: [block], stop_reason },
    events: [
      { type: 'message_start', message: { ...base, content: [], stop_reason: null } },
      { type: 'content_block_start', index: 0, content_block: { ...block, ...opening } },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason }, usage },
      { type: 'message_stop' },
    ],
  };
};

const openAiResponses: Encoder = ({ text, call, tokens: { input, cached, output } }, id, model) => {
  const item = call
    ? {
        type: 'function_call',
        id: `fc_${id}`,
        call_id: `call_${id}`,
        name: call.name,
        namespace: call.namespace,
        arguments: JSON.stringify(call.input),
      }
    : {
        type: 'message',
        id: `msg_${id}`,
        role: 'assistant',
        content: [{ type: 'output_text', text, annotations: [] }],
      };
  const base = { id: `resp_${id}`, object: 'response', created_at: 0, model };
  const usage = {
    input_tokens: input,
    input_tokens_details: { cached_tokens: cached },
    output_tokens: output,
    total_tokens: input + output,
  };
  const whole = { ...base, status: 'completed', output: [item], usage };
  return {
    whole,
    events: [
      { type: 'response.created', response: { ...base, status: 'in_progress', output: [] } },
      { type: 'response.output_item.done', output_index: 0, item },
      { type: 'response.completed', response: whole },
    ],
  };
};

const openAiChat: Encoder = ({ text, call, tokens: { input, cached, output } }, id, model) => {
  const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const message = called
    ? { role: 'assistant', tool_calls: [{ index: 0, id: `call_${id}`, type: 'function', function: called }] }
    : { role: 'assistant', content: text };
  const finish_reason = call ? 'tool_calls' : 'stop';
  const usage = {
    prompt_tokens: input,
    prompt_tokens_details: { cached_tokens: cached },
    completion_tokens: output,
    total_tokens: input + output,
  };
  const document = (object: string, choice: object) => ({
    id: `chatcmpl-${id}`,
    object,
    created: 0,
    model,
    choices: [{ index: 0, ...choice }],
  });
  return {
    whole: { ...document('chat.completion', { message, finish_reason }), usage },
    events: [
      document('chat.completion.chunk', { delta: message, finish_reason: null }),
      { ...document('chat.completion.chunk', { delta: {}, finish_reason }), usage },
      '[DONE]',
    ],
  };
};

const geminiContent: Encoder = ({ text, call, tokens: { input, cached, output } }, id, model) => {
  const part = call ? { functionCall: { id: `call_${id}`, name: call.name, args: call.input } } : { text };
  const whole = {
    responseId: id,
    modelVersion: model,
    candidates: [{ index: 0, content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: {
      promptTokenCount: input,
      cachedContentTokenCount: cached,
      candidatesTokenCount: output,
      totalTokenCount: input + output,
    },
  };
  return { whole, events: [whole] };
};

export function encoderFor(path: string): Encoder | undefined {
  if (geminiRoute(path)) return geminiContent;
  if (path.endsWith('/messages')) return anthropicMessages;
  if (path.endsWith('/responses')) return openAiResponses;
  return path.endsWith('/chat/completions') ? openAiChat : undefined;
}
