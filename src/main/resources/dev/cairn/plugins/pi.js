// Passes Pi's events to `cairn hook`, and adds what that prints to the agent's context.
import { execFile, spawn } from "node:child_process";

/** @typedef {{ cwd: string, sessionManager: { getSessionId(): string, getSessionFile(): string | undefined, getBranch(): { type: string, id: string }[] } }} Context */
/** @typedef {{ type: string, prompt: string, toolName: string, toolCallId: string, input: object, content: object[], isError: boolean }} Event */

const [program, ...args] = ["cairn", "hook", "pi"];
const launcher = args.at(-3) ?? program;

/** @type {(event: Event, context: Context, more?: object) => Promise<string>} */
const hook = ({ type }, { cwd, sessionManager }, more) =>
  new Promise((resolve) => {
    // A summary starts the context afresh, and Pi may end before it has announced one.
    const summaries = sessionManager.getBranch().filter((entry) => entry.type === "compaction");
    const session = `${sessionManager.getSessionId()}/${summaries.length}`;
    execFile(program, args, { timeout: 15_000 }, (error, out) => resolve(error ? "" : out))
      .stdin?.on("error", () => {})
      .end(JSON.stringify({ hook_event_name: type, session_id: session, cwd, launcher, ...more }));
  });

/** Pi starts no MCP server, and one answers hooks far sooner than a JVM for each. It ends with Pi. */
const startServer = () => {
  const server = spawn(program, [...args.slice(0, -2), "mcp"], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  server.on("error", () => {}).unref();
  server.stdin.on("error", () => {}).write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  return server;
};

/** @param {{ on(name: string, handler: (event: Event, context: Context) => Promise<unknown>): void }} pi */
export default function (pi) {
  /** @type {import("node:child_process").ChildProcess | undefined} */
  let server;
  pi.on("before_agent_start", async (event, context) => {
    const content = await hook(event, context, { prompt: event.prompt });
    if (process.platform !== "win32") server ??= startServer();
    return content ? { message: { customType: "cairn", content, display: false } } : undefined;
  });
  pi.on("tool_result", async (event, context) => {
    const text = await hook(event, context, {
      tool_name: event.toolName,
      tool_use_id: event.toolCallId,
      tool_input: event.input,
      tool_response: { content: event.content },
      is_error: event.isError,
    });
    return text ? { content: [...event.content, { type: "text", text }] } : undefined;
  });
  pi.on("session_shutdown", async () => {
    server?.stdin?.end();
    server = undefined;
  });
  pi.on("session_compact", (event, context) => hook(event, context));
  pi.on("agent_end", (event, context) =>
    hook(event, context, { transcript_path: context.sessionManager.getSessionFile() }),
  );
}
