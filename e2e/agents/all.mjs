import { agy } from './agy.mjs';
import { claude } from './claude.mjs';
import { cline } from './cline.mjs';
import { codex } from './codex.mjs';
import { copilot } from './copilot.mjs';
import { gemini } from './gemini.mjs';
import { grok } from './grok.mjs';
import { hermes } from './hermes.mjs';
import { opencode } from './opencode.mjs';
import { pi } from './pi.mjs';

export const agents = { claude, codex, grok, cline, hermes, opencode, agy, pi, copilot, gemini };
