// Copying and sharing the text that the page hands out.

flags.toggle("can-share", "share" in navigator);

/**
 * Plain HTTP has no clipboard, and Safari allows it only during a tap.
 * @param {HTMLElement | undefined} source
 */
async function copy(source = all(".copyable pre")[0]) {
  if (!source) return;
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    note("Copied.");
  } catch {
    getSelection()?.selectAllChildren(source);
    // Deprecated, but it works over plain HTTP, and says whether it did.
    note(document.execCommand("copy") ? "Copied." : "It is selected, for you to copy.");
  }
}

/** @param {HTMLElement} source */
async function share(source) {
  const text = source.textContent ?? "";
  const isLink = /^https?:\S+$/.test(text);
  try {
    await navigator.share(isLink ? { text: "Come and play!", url: text } : { text });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) await copy(source);
  }
}
