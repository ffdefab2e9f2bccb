// Files that are dropped or chosen.

import { fieldsIn, type Key, type SourceFile } from "../engine/protocol";
import { t } from "../words/words";
import { decode } from "../work/decode";
import { canHold } from "../work/format";
import { baseName, hasExtension, newWork, textOf, withFiles } from "../work/work";
import { edit, opening, work } from "./current";
import { checker } from "./engines";
import { keepCopy, keepNow } from "./keeping";
import { notify, reasonOf } from "./notices";
import { openBeside } from "./opening";
import { act, setback, shown } from "./picture";

const MOST_IMPORTED_MIB = 256;

/** With its path in the folder that it came in. */
export type NamedFile = [name: string, file: File];

function refuse(text: () => string): void {
  notify({ isFault: true, text });
}

/** The engine says which are text, and which is the one to draw. */
async function read(chosen: NamedFile[]): Promise<{ files: SourceFile[]; input: string | null }> {
  const raw = new Map<string, Uint8Array<ArrayBuffer>>();
  for (const [wanted, file] of chosen) {
    let name = wanted;
    for (let copy = 2; raw.has(name); copy++) name = wanted.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
    raw.set(name, new Uint8Array(await file.arrayBuffer()));
  }
  const { input, areTexts } = (await checker.ask("import", { names: [...raw.keys()] }, { files: [] })).answer;
  const files = [...raw].map(([name, bytes], index) => ({ name, content: areTexts[index] ? decode(bytes) : bytes }));
  return { input, files };
}

/** A file that the work names already is only added. A picture or a model goes to the field, or to one that it suits. */
async function join(files: SourceFile[], field: Key | undefined): Promise<void> {
  const [now, turn] = [work.peek(), opening.peek()];
  const fields = fieldsIn(shown.peek()?.picture.selected.sections);
  const extensions = fields.flatMap(({ control }) => (control.kind === "file" ? control.with.extensions : []));
  // Its reader is C, which the browser's engine lacks.
  const suits = (name: string): boolean => extensions.some((it) => it !== "fbx" && hasExtension(name, it));
  const isNamed = (name: string): boolean =>
    now.files.some(({ content }) => typeof content === "string" && content.includes(`${baseName(name)}"`));
  const names = files.map(({ name }) => name);
  const used = names.filter((name) => field ?? (suits(name) && !isNamed(name)));
  const text = files.find(({ content }) => typeof content === "string");
  if (used.length === 0 && !text && !names.some(isNamed)) {
    const listed = names.slice(0, 3).join(", ");
    if (setback.peek()) refuse(() => t("Mend the error first, and then drop {0} again.", listed));
    else
      refuse(() =>
        t(
          "Nothing here takes {0}. A picture needs a texture among the shader's Properties, and a model must be .obj, .gltf or .glb.",
          listed,
        ),
      );
    return;
  }
  if (files.some(({ name, content }) => (textOf(now, name) ?? content) !== content)) keepCopy();
  edit({ ...withFiles(now, files), open: text?.name ?? now.open });
  await keepNow();
  if (opening.peek() !== turn) return;
  for (const name of used) act(field ? { do: "set", key: field, to: { word: name } } : { do: "use-file", name });
}

/** A shader or a scene opens as a new work, with all that came with it. Anything else joins the open work. */
export async function importFiles(chosen: NamedFile[], field?: Key): Promise<void> {
  const bytes = chosen.reduce((sum, [, file]) => sum + file.size, 0);
  if (bytes > MOST_IMPORTED_MIB << 20 || !canHold(chosen.length + work.peek().files.length)) {
    refuse(() => t("That is too much at once: at most 2,000 files and {0} MiB fit.", MOST_IMPORTED_MIB));
  } else if (chosen.length > 0) {
    try {
      const { files, input } = await read(chosen);
      if (input === null) await join(files, field);
      else openBeside(newWork(files, input), { isOwn: true });
      await keepNow();
    } catch (thrown) {
      refuse(() => t("Not opened: {0}", reasonOf(thrown)));
    }
  }
}

/** Lets the user choose files, or a folder. */
export function chooseFiles({
  accept = "",
  isFolder = false,
  field,
}: { accept?: string; isFolder?: boolean; field?: Key } = {}): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    accept,
    multiple: !field,
    webkitdirectory: isFolder,
  });
  const named = (file: File): NamedFile => [file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name, file];
  input.onchange = () => void importFiles(Array.from(input.files ?? [], named), field);
  input.click();
}
