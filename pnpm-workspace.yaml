packages:
  - packages/*
  - examples/*
  - e2e

onlyBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - better-sqlite3
  - esbuild
  - opencode-ai

# The scripts of grok and cline write to the user's own agent homes. All three work without theirs.
ignoredBuiltDependencies:
  - "@xai-official/grok"
  - cline
  - protobufjs
