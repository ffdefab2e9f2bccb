/**
 * A file's text, with line feeds. What is neither UTF-8 nor marked as UTF-16 is taken for GBK. The browser has that
 * encoding's tables, which would be a twentieth of the engine.
 */
export function decode(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const marked = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : mark === 0xefbb ? "utf-8" : undefined;
  let text;
  try {
    text = new TextDecoder(marked ?? "utf-8", { fatal: !marked }).decode(bytes);
  } catch {
    text = new TextDecoder("gbk").decode(bytes);
  }
  return text.replace(/\r\n?/g, "\n");
}
