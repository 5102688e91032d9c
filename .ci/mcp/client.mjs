// Connects with the very settings that the guide gives. The folder holds islet and mcp.md.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const env = { PATH: `${process.cwd()}:${process.env.PATH}`, HOME: process.env.HOME, ISLET_DATA_DIR: `${process.cwd()}/data` };
const islet = (...args) => execFileSync("./islet", args, { env, encoding: "utf8", stdio: "pipe" }).trim();
const [local, remote] = [...readFileSync("mcp.md", "utf8").matchAll(/```json\n(.*?)```/gs)].map((block) => JSON.parse(block[1]).mcpServers.islet);

async function check(name, transport) {
  const client = new Client({ name: "check", version: "1" });
  await client.connect(transport);
  try {
    assert.match(client.getInstructions(), /not medical advice/);
    const { tools } = await client.listTools();
    // The client holds each result to its tool's output schema.
    const call = (name, args) => client.callTool({ name, arguments: args });
    for (const tool of tools) {
      assert.equal(tool.annotations.readOnlyHint, true);
      assert.doesNotMatch((await call(tool.name, {})).content[0].text, /could not finish/);
    }
    const stats = await call("glucose_stats", { from: "2026-03-12", to: "2026-03-12" });
    assert.equal(stats.structuredContent.facts.find((fact) => fact.metric === "mean").value, 144);
    const answer = await call("ask", { question: "What was my mean glucose on 12 March 2026?" });
    assert.match(answer.content[0].text, /144 mg\/dL.*not medical advice/s);
    assert.equal((await call("ask", { question: "How much insulin should I take?" })).structuredContent.outcome, "declined");
    console.log(`${name}: listed and called ${tools.length} tools`);
  } finally {
    await client.close();
  }
}

const rows = Array.from({ length: 288 }, (_, i) => `${new Date(Date.UTC(2026, 2, 12, 0, 5 * i)).toISOString()},144`);
writeFileSync("day.csv", ["timestamp,glucose (mg/dL)", ...rows].join("\n"));
islet("import", "day.csv", "--person", "Sam", "--tz", "UTC");

const server = spawn("./islet", ["serve", "--addr", "127.0.0.1:0"], { env, stdio: ["ignore", "pipe", "inherit"] });
const exited = once(server, "exit");
try {
  let printed = "";
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
    if (/:\d+\//.test((printed += chunk))) break;
  }
  const url = new URL(remote.url);
  url.port = printed.match(/:(\d+)\//)[1];
  const headers = { Authorization: remote.headers.Authorization.replace("TOKEN", islet("token", "create", "--scope", "read")) };
  await check("streamable HTTP", new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
  await check("stdio", new StdioClientTransport({ ...local, env }));
} finally {
  server.kill("SIGINT");
  await exited;
}
