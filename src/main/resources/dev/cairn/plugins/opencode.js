// Passes OpenCode's events to `cairn hook`, and adds what that prints to the agent's context.
import { execFile, spawn } from "node:child_process";

/** @typedef {{ id: string, type: string, text?: string, synthetic?: boolean }} Part */
/** @typedef {{ id: string, parentID?: string }} Session */

const [program, ...args] = ["cairn", "hook", "opencode"];

/**
 * `opencode run` sends its prompt before it starts any MCP server. One that starts while OpenCode
 * does answers that prompt far sooner than a new JVM. It ends when the result is called.
 * @returns {() => void}
 */
const startEarlyServer = () => {
  if (process.platform === "win32" || !process.argv.includes("run")) return () => {};
  const server = spawn(program, [...args.slice(0, -2), "mcp", "--no-brief"], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  server.on("error", () => {}).unref();
  return () => server.stdin.on("error", () => {}).end();
};

/** @param {{ directory: string }} project */
export const Cairn = async ({ directory }) => {
  const endEarlyServer = startEarlyServer();
  /** @type {Set<string>} */
  const subagents = new Set();
  /** @type {(name: string, session: string, more?: object) => Promise<string>} */
  const hook = (name, session, more) =>
    new Promise((resolve) => {
      const ids = { session_id: session, agent_id: subagents.has(session) ? session : undefined };
      const event = { hook_event_name: name, ...ids, cwd: directory, ...more };
      execFile(program, args, { timeout: 15_000 }, (error, out) => resolve(error ? "" : out))
        .stdin?.on("error", () => {})
        .end(JSON.stringify(event));
    });
  return {
    /** @type {(input: { sessionID: string }, message: { parts: Part[] }) => Promise<void>} */
    "chat.message": async ({ sessionID }, { parts }) => {
      const text = await hook("chat.message", sessionID, { prompt: parts });
      endEarlyServer();
      const last = parts.at(-1);
      if (text && last)
        parts.push({ ...last, id: `${last.id}c`, type: "text", text, synthetic: true });
    },
    /** @type {(call: { tool: string, sessionID: string, callID: string, args: object }, result: { output: string }) => Promise<void>} */
    "tool.execute.after": async (call, result) => {
      const text = await hook("tool.execute.after", call.sessionID, {
        tool_name: call.tool,
        tool_use_id: call.callID,
        tool_input: call.args,
        tool_response: result,
      });
      if (text) result.output += `\n\n${text}`;
    },
    /** @param {{ event: { type: string, properties: { sessionID: string, info?: Session } } }} input */
    event: async ({ event }) => {
      const created = event.type === "session.created" ? event.properties.info : undefined;
      if (created?.parentID) subagents.add(created.id);
      if (event.type === "session.compacted" || event.type === "session.idle")
        await hook(event.type, event.properties.sessionID);
    },
  };
};
