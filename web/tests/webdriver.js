// Debian's Firefox and WebKit, which Playwright cannot drive. Both take the commands of W3C WebDriver: WebKit over
// HTTP, and Firefox over its own Marionette socket. Each gives `send(command, parameters)`, and the process to end.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect } from "@playwright/test";

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** It leads a process group, so that all of it can be measured and ended. */
async function launch(command, words, home, port) {
  const env = { ...process.env, HOME: home, XDG_RUNTIME_DIR: home };
  const child = spawn(command, words, { detached: true, stdio: "ignore", env });
  await once(child, "spawn");
  let socket;
  await expect(async () => {
    socket = net.connect(port, "127.0.0.1");
    await once(socket, "connect");
  }).toPass({ timeout: 120_000 });
  return { group: child.pid, socket };
}

export async function firefox(home) {
  const port = await freePort();
  const preferences = { "marionette.port": port, "browser.download.folderList": 2, "browser.download.dir": home };
  const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  fs.writeFileSync(path.join(home, "user.js"), lines.join(""));
  const { group, socket } = await launch("firefox-esr", ["--headless", "--marionette", "--profile", home], home, port);

  // A message is its length in bytes, a colon, and JSON.
  const chunks = socket[Symbol.asyncIterator]();
  let bytes = Buffer.alloc(0);
  const receive = async () => {
    const start = bytes.indexOf(":") + 1;
    const end = start + Number.parseInt(bytes.toString("latin1", 0, start), 10);
    if (end <= bytes.length) {
      const message = JSON.parse(bytes.subarray(start, end));
      bytes = bytes.subarray(end);
      return message;
    }
    bytes = Buffer.concat([bytes, (await chunks.next()).value]);
    return receive();
  };
  const send = async (command, parameters) => {
    const message = JSON.stringify([0, 0, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(error.message);
    return result?.value;
  };
  await receive();
  await send("NewSession", {});
  return { group, send };
}

const ROUTES = { Navigate: "url", ExecuteScript: "execute/sync", PerformActions: "actions", Refresh: "refresh" };

export async function webkit(home) {
  const port = await freePort();
  const words = ["--auto-servernum", "--server-args=-screen 0 1400x1000x24", "WebKitWebDriver", `--port=${port}`];
  const { group, socket } = await launch("xvfb-run", words, home, port);
  socket.destroy();
  const post = async (route, parameters) => {
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, {
      method: "POST",
      body: JSON.stringify(parameters),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message || value.error);
    return value;
  };
  const { sessionId } = await post("session", { capabilities: {} });
  return { group, send: (command, parameters) => post(`session/${sessionId}/${ROUTES[command]}`, parameters) };
}

/** The processor time of a process group so far, from Linux. */
export function cpuSeconds(group) {
  const ticks = (pid) => {
    try {
      const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ").map(Number);
      return fields[2] === group ? fields[11] + fields[12] : 0;
    } catch {
      // It has just ended, or is no process.
      return 0;
    }
  };
  return fs.readdirSync("/proc").reduce((sum, pid) => sum + ticks(pid), 0) / 100;
}
