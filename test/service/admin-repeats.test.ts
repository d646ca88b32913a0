import { expect, it, onTestFinished, vi } from "vitest";
import { createApi } from "../../lib/api/app.js";
import { eraseCurrent } from "../../lib/service/admin/erase/apply.js";
import { Subject } from "../../lib/service/admin/erase/person.js";
import { planErasure } from "../../lib/service/admin/erase/plan.js";
import { readLog } from "../../lib/service/admin/log.js";
import { findToken, issueToken, listTokens } from "../../lib/service/admin/tokens.js";
import { SteppedService } from "../support/service/stepped.js";
import { corridor, WIN } from "../support/turtle.js";

const KEY = { "idempotency-key": "k" };
const ZED = '{"entrant": "zed"}';
const TURNED = corridor().replace("East", "West");

async function open(rules = {}) {
  const files = { "challenge.json": JSON.stringify(rules), "settings.json": corridor(), "entries/ada/a.txt": WIN };
  const deps = await new SteppedService().settle(files);
  const { store, games } = deps;
  const api = createApi({ store, games, onError() {} });
  const admin = await issueToken(store, { role: "admin" }, 0);
  let receivedAt = 0;
  async function send(method, path, body = undefined, more = {}) {
    const headers = { authorization: `Bearer ${admin}`, ...more };
    const response = await api.request(
      `/v1/challenges/c${path}`,
      { method, body, headers },
      { receivedAt: ++receivedAt },
    );
    return { status: response.status, ...(await response.json()) };
  }
  /** The next write is made, but its line in the log stays `unsure`. */
  function failToConclude() {
    const put = store.put.bind(store);
    store.put = (key, bytes, options) => {
      if (!String(bytes).includes('"outcome":"done"')) return put(key, bytes, options);
      store.put = put;
      return Promise.reject(new Error("down"));
    };
  }
  return {
    store,
    admin,
    send,
    failToConclude,
    erase: async (entrant) => eraseCurrent(store, await planErasure(deps, "c", new Subject(entrant))),
    keysNaming: (name) => store.keys().filter((key) => (key + store.text(key)).includes(name)),
    log: async () => (await readLog(store, "c", 0, 10)).lines,
  };
}

it("a repeat gives the same token however the header is spelt, and another admin gets another", async () => {
  const { store, admin, send } = await open();
  const issue = async (authorization) =>
    (await send("POST", "/tokens", ZED, { ...KEY, authorization })).tokens[0].token;

  const token = await issue(`Bearer ${admin}`);

  expect(await issue(`bearer  ${admin}`)).toBe(token);
  expect(await issue(`Bearer ${await issueToken(store, { role: "admin" }, 0)}`)).not.toBe(token);
});

it("tokens are not given out while a repeat could still bring them back", async () => {
  const { store, send, failToConclude } = await open();
  failToConclude();

  expect(await send("POST", "/tokens", ZED, KEY)).toMatchObject({ status: 503, code: "busy" });
  const [{ token }] = (await send("POST", "/tokens", ZED, KEY)).tokens;
  expect(await findToken(store, token)).toMatchObject({ entrant: "zed" });
  await send("DELETE", "/tokens?entrant=zed");
  await send("POST", "/tokens", ZED, KEY);
  expect(await findToken(store, token)).toBeUndefined();
});

it("the repeat of a revocation that was cut off spares later tokens", async () => {
  const { store, send, failToConclude } = await open();
  await send("POST", "/tokens", ZED);
  failToConclude();
  await send("DELETE", "/tokens?all=true", undefined, KEY);
  await send("POST", "/tokens", ZED);

  expect((await send("DELETE", "/tokens?all=true", undefined, KEY)).status).toBe(200);
  expect(await listTokens(store, "c")).toHaveLength(1);
});

it.each([
  ["POST", "/tokens", "done", ZED, 201],
  ["POST", "/tokens", "unsure", ZED, 422],
  ["PUT", "/files/entries/zed/a.txt", "done", WIN, 201],
  ["PUT", "/files/entries/zed/a.txt", "unsure", WIN, 422],
])("a repeat of %s %s that is %s brings back no erased person", async (method, path, outcome, body, status) => {
  const { send, failToConclude, erase, keysNaming } = await open();
  const write = () => send(method, path, body, { ...KEY, "if-none-match": "*" });
  if (outcome === "unsure") failToConclude();
  await write();
  await erase("zed");

  expect([(await write()).status, keysNaming("zed")]).toEqual([status, []]);
});

it("erasing takes a person's accounts and losses out of the log", async () => {
  const { send, erase, keysNaming, log } = await open();
  const replace = (path, text) => send("PUT", `/files/${path}`, text, { "if-match": "*" });
  const entrants = [
    { entrant: "ada", accounts: ["al@example.org", "n/a", "-"] },
    { entrant: "bo", accounts: ["n/a"] },
  ];
  await send("POST", "/tokens", JSON.stringify({ entrants }));
  await replace("challenge.json", '{"description": "Ask al@example.org - n/a"}');
  await replace("challenge.json", "{}");
  await replace("settings.json?losses=true", TURNED);

  await erase("ada");

  expect(keysNaming("al@example.org")).toEqual([]);
  expect((await log()).slice(0, 2)).toMatchObject([
    { losses: { entrants: ["(erased)"] } },
    { fields: [{ before: '"Ask (erased) - n/a"' }] },
  ]);
});

it("a save whose losses are slow to find is logged as done, and answered in time without them", async () => {
  const { store, send, log } = await open();
  const list = store.list.bind(store);
  const isListing = new Promise((resolve) => {
    store.list = (prefix) => (prefix === "inbox/c/" ? new Promise(() => resolve()) : list(prefix));
  });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());

  const saving = send("PUT", "/files/settings.json?losses=true", TURNED, { "if-match": "*" });
  await isListing;
  expect(await log()).toMatchObject([{ outcome: "done" }]);
  await vi.advanceTimersByTimeAsync(25_000);

  expect(await saving).toEqual({ status: 200, files: [expect.anything()], problems: [] });
  expect((await send("PUT", "/files/settings.json", corridor(), { "if-match": "*" })).status).toBe(200);
});

it.each([
  ["done", { status: 200 }],
  ["unsure", { status: 503, detail: expect.stringContaining("may have stored") }],
])("a repeat that finds the lock still held by its first try, which is %s, says so", async (outcome, answer) => {
  const { store, send, failToConclude } = await open();
  const save = () => send("PUT", "/files/settings.json", TURNED, { ...KEY, "if-match": "*" });
  if (outcome === "unsure") failToConclude();
  await save();
  await store.put(store.keys("private/log/locks/")[0], JSON.stringify({ holder: "dead", until: Date.now() + 60_000 }));
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now(), shouldAdvanceTime: true });
  const hurry = setInterval(() => vi.setSystemTime(Date.now() + 2_000), 10);
  onTestFinished(() => clearInterval(hurry) ?? vi.useRealTimers());

  expect(await save()).toMatchObject(answer);
});

it("a sign-up with no seats is said to be full", async () => {
  const { send } = await open({ signUp: { most: 0 } });

  expect((await send("GET", "/sign-up")).refusal?.code).toBe("full");
});
