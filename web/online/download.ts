export function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([typeof content === "string" ? content : new Uint8Array(content)]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
