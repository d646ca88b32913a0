import { useRef } from "preact/hooks";

export function FileButton(props: { label: string; takes?: "folder" | "many"; onFiles(files: File[]): void }) {
  const picker = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.length) props.onFiles([...input.files]);
    // Or choosing the same file again, after editing it, would go unnoticed.
    input.value = "";
  };
  const kind = props.takes === "folder" ? { webkitdirectory: true } : { multiple: props.takes === "many" };
  return (
    <>
      <input ref={picker} type="file" hidden onChange={pick} {...kind} />
      <button type="button" onClick={() => picker.current?.click()}>
        {props.label}
      </button>
    </>
  );
}
