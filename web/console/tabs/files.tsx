import { useState } from "preact/hooks";
import type { Folder } from "../../../lib/api/routes/admin/schemas.js";
import { counted } from "../../../lib/text/wording.js";
import { download } from "../../online/download.js";
import { ErrorView, Loading } from "../../online/error-view.js";
import { FileButton } from "../../online/file-button.js";
import { useLoaded } from "../../online/use-loaded.js";
import { go, useAddress } from "../../shared/address.js";
import { bytesOfFile, textIn, utf8 } from "../../shared/bytes.js";
import { Dialog, useDialog } from "../../shared/dialog.js";
import { Card } from "../../shared/frame.js";
import { Pager, useOffset } from "../../shared/paging.js";
import { useUnsavedWork } from "../../shared/unsaved-work.js";
import type { ConsoleContext } from "../data/context.js";
import { type Change, checkSize, fetchEtag, fetchFile, fileIn, MAX_EDITED_BYTES } from "../data/files.js";
import { TextDifference } from "../parts/difference.js";
import { useAction } from "../parts/use-action.js";
import { LinkButton, Table, TextField } from "../parts/widgets.js";

const PAGE_SIZE = 50;

const nameOf = (path: string): string => /[^/]+\/?$/.exec(path)?.[0] ?? path;

function FileDialog({ context, path, onClose }: { context: ConsoleContext; path: string; onClose(): void }) {
  const { value: file, error } = useLoaded(() => fetchFile(fileIn(context.challenge, path)), [context.version]);
  /** `etag` is that of the version which the typing began from. */
  const [draft, setDraft] = useState<{ typed: string; etag?: string }>();
  const typed = draft?.typed;
  const text = file && file.bytes.length <= MAX_EDITED_BYTES ? textIn(file.bytes) : undefined;
  const release = useUnsavedWork(
    typed !== undefined && typed !== text?.replace(/\r\n?/g, "\n") && `your changes to ${path}`,
    "file",
  );
  const onDone = () => {
    release();
    onClose();
  };
  const isEntry = /\.entry$/i.test(path);
  const mayWrite = context.mayWrite && !isEntry && path !== ".rescore";
  const propose = (title: string, action: string, bytes?: Uint8Array) =>
    context.propose({
      title,
      action,
      files: [{ path, bytes, etag: (draft ?? file)?.etag }],
      discardFiles: () => setDraft(undefined),
      onDone,
    });
  return (
    <Dialog title={path} onClose={onClose}>
      {(!file || error) && <Loading error={error} />}
      {isEntry && <p class="muted">This entry was made through the API, so nobody can change it here.</p>}
      {file && text === undefined && <p class="empty">This file is too large to show, or is not text.</p>}
      {draft && text !== undefined && draft.etag !== file?.etag && typed !== text && (
        <>
          <p class="notice">The stored file has changed since you began. This is how your text differs from it.</p>
          <TextDifference old={text} now={draft.typed} />
        </>
      )}
      {text !== undefined && (
        <textarea
          aria-label="The file's text"
          rows={18}
          spellcheck={false}
          readOnly={!mayWrite}
          value={typed ?? text}
          onInput={(event) => setDraft({ etag: file?.etag, ...draft, typed: event.currentTarget.value })}
        />
      )}
      {file && (
        <div class="actions">
          {mayWrite && text !== undefined && (
            <button
              type="button"
              class="primary"
              disabled={typed === undefined}
              onClick={() => propose(`Changes to ${path}`, "Save", utf8(typed ?? text))}
            >
              Review changes
            </button>
          )}
          <button type="button" onClick={() => download(nameOf(path), file.bytes)}>
            Download
          </button>
          {mayWrite && (
            <button type="button" onClick={() => propose(`Delete ${path}`, "Delete the file")}>
              Delete…
            </button>
          )}
        </div>
      )}
    </Dialog>
  );
}

function Upload({ context, folder }: { context: ConsoleContext; folder: string }) {
  const [target, setTarget] = useState(folder || "batches/");
  const { run, error } = useAction();
  const changeOf = async (file: File): Promise<Change> => {
    const path = [...target.split("/").filter(Boolean), file.name].join("/");
    checkSize(path, file.size);
    return { path, bytes: await bytesOfFile(file), etag: await fetchEtag(fileIn(context.challenge, path)) };
  };
  const upload = async (chosen: File[]) => {
    const files = await Promise.all(chosen.map(changeOf));
    const replaced = files.filter(({ etag }) => etag).length;
    const title = `Upload ${files.length === 1 ? files[0]?.path : counted(files.length, "file")}`;
    context.propose({
      title,
      action: replaced > 0 ? `Upload, replacing ${counted(replaced, "file")}` : "Upload",
      files,
    });
  };
  return (
    <Card title="Upload">
      <TextField
        label="Into the folder"
        hint="A zip of many entrants' files, such as a Canvas or Moodle download, goes in batches/. One entrant's files go in entries/NAME/, each named after its level."
        spellcheck={false}
        value={target}
        onInput={setTarget}
      />
      <ErrorView error={error} />
      <FileButton label="Choose files…" takes="many" onFiles={(files) => run(() => upload(files))} />
    </Card>
  );
}

export function FilesTab({ context }: { context: ConsoleContext }) {
  const { folder = "" } = useAddress();
  const [offset, turn] = useOffset(PAGE_SIZE);
  const [opened, open] = useDialog("file");
  const query = { folder, offset: String(offset), limit: String(PAGE_SIZE) };
  const { value: page, error } = useLoaded(
    () => context.challenge.under("files").get<Folder>(query),
    [folder, offset, context.version],
  );
  const trail = ["", ...Array.from(folder.matchAll(/\//g), ({ index }) => folder.slice(0, index + 1))];
  const enter = (folder: string) => go({ folder, page: undefined });
  return (
    <div class="beside">
      <Card>
        <nav class="actions" aria-label="Folders above">
          {trail.map((path) => (
            <LinkButton key={path} onClick={() => enter(path)}>
              {nameOf(path) || `${context.id}/`}
            </LinkButton>
          ))}
        </nav>
        {(!page || error) && <Loading error={error} />}
        <Table label="Files" headings={["Name", "Size"]}>
          {[...(page?.folders ?? []).map((path) => ({ path, size: undefined })), ...(page?.files ?? [])].map(
            ({ path, size }) => (
              <tr key={path}>
                <th scope="row">
                  <LinkButton onClick={() => (size === undefined ? enter(path) : open(path))}>
                    {nameOf(path)}
                  </LinkButton>
                </th>
                <td class="muted tight">{size === undefined ? "Folder" : counted(size, "byte")}</td>
              </tr>
            ),
          )}
        </Table>
        {page && <Pager page={page} size={PAGE_SIZE} onTurn={turn} />}
      </Card>
      {context.mayWrite && <Upload key={folder} context={context} folder={folder} />}
      {opened && <FileDialog key={opened} context={context} path={opened} onClose={() => open(undefined)} />}
    </div>
  );
}
