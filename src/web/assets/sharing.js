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

/**
 * Chats take no SVG, so the recap's picture is drawn as a PNG. Nothing here waits before sharing,
 * since Safari allows that only during the tap.
 * @param {string} name
 */
async function sharePicture(name) {
  const [image] = all(".keepsake img");
  if (!(image instanceof HTMLImageElement) || image.naturalWidth === 0) {
    return note("The picture is not here yet. Try again in a moment.");
  }
  const canvas = document.createElement("canvas");
  canvas.width = 1080;
  canvas.height = Math.round((canvas.width * image.height) / image.width);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const address = canvas.toDataURL("image/png");
  const bytes = Uint8Array.from(atob(address.split(",")[1]), (letter) => letter.charCodeAt(0));
  const files = [new File([bytes], name, { type: "image/png" })];
  try {
    await navigator.share({ files });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    // A desktop, or a page on plain HTTP, has no sheet for sharing.
    Object.assign(document.createElement("a"), { href: address, download: name }).click();
    note("The picture is in your downloads.");
  }
}
