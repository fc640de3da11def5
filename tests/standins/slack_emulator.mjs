// Serves the Slack emulator on a free loopback port and prints its address.
// Each line of input resets it; the end of input stops it.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [api, seed] = process.argv.slice(2);
const { createEmulator } = await import(pathToFileURL(api));
const emulator = await createEmulator({
  service: "slack",
  port: 0,
  hostname: "127.0.0.1",
  seed: { slack: JSON.parse(seed) },
});
console.log(emulator.url);
for await (const _ of createInterface({ input: process.stdin })) {
  emulator.reset();
  console.log("reset");
}
await emulator.close();
