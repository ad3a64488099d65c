/** How deep JSON nests and what it holds, found without the gigabytes that parsing it might take. */
export function extentOf(text: string): { depth: number; containers: number; commas: number } {
  const extent = { depth: 0, containers: 0, commas: 0 };
  for (let at = 0, depth = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === ',') extent.commas++;
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{') {
      extent.containers++;
      extent.depth = Math.max(extent.depth, ++depth);
    }
  }
  return extent;
}

/** The next quotation mark that follows an even number of backslashes. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text[end - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return end;
  }
  return text.length;
}
