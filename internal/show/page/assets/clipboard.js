// Copying and saving a text.

const COPY_NOTICE_MILLISECONDS = 2000;

function saveButton({ text, bytes }, fileName) {
  const button = element("button", "save", words.save);
  button.onclick = () => {
    const content = bytes ? Uint8Array.from(atob(bytes), (char) => char.charCodeAt(0)) : text;
    const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(element("a"), { href: address, download: fileName }).click();
  };
  return button;
}

function copyButton(text) {
  const button = element("button", "copy", words.copy);
  let timer = 0;
  button.ariaLive = "polite";
  button.onclick = async () => {
    const isCopied = await copyToClipboard(text);
    button.textContent = isCopied ? words.copied : words.notCopied;
    clearTimeout(timer);
    timer = setTimeout(() => (button.textContent = words.copy), COPY_NOTICE_MILLISECONDS);
  };
  return button;
}

async function copyToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

// The older way, for a page that has no navigator.clipboard, as one served by plain HTTP.
function copyByCommand(text) {
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return isCopied;
}
