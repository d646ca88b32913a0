// Another process on the same folder, for folder-processes.test.ts.
import { once } from "node:events";
import { FolderStore } from "../../../lib/platform/local/store/folder-store.js";

const [task, root, name] = process.argv.slice(2);
const store = new FolderStore(root);

if (task === "race") {
  process.send("ready");
  await once(process, "message");
  const won = [];
  for (let number = 0; number < 100; number++) {
    if (await store.create(`inbox/${number}`, Buffer.from(name))) won.push(`inbox/${number}`);
  }
  process.send(won, () => process.disconnect());
} else {
  await store
    .put("reports/a", new Uint8Array(8_000_000), { metadata: { stamp: "new" } })
    .catch((error) => console.log(error.code));
}
