import type { Tool, Turn } from './turns.js';

export interface GeminiRequest {
  contents: { role?: string; parts?: { text?: string; functionResponse?: object }[] }[];
  tools?: { functionDeclarations?: Tool[] }[];
}

/** Gemini's paths end in `MODEL:METHOD`. Its bodies name no model, and do not say whether to stream. */
export function geminiRoute(path: string): { model: string; stream: boolean } | undefined {
  const [, model, method] = /\/models\/([^/]+):(generateContent|streamGenerateContent)$/.exec(path) ?? [];
  return model ? { model, stream: method === 'streamGenerateContent' } : undefined;
}

/** A request in the shape that the other APIs share. */
export function fromGemini({ contents, tools = [] }: GeminiRequest): { messages: Turn[]; tools: Tool[] } {
  return {
    messages: contents.map(({ role = 'user', parts = [] }) => ({
      role,
      content: parts.map(({ text, functionResponse }) => (functionResponse ? { type: 'tool_result' } : { text })),
    })),
    tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations),
  };
}
