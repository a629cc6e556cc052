// A stream's source that was opened while its campaign was deleted has nobody to reload it afterwards.

const RETRY_MS = 5000;

export default function reloadWhenBack() {
  setInterval(async () => {
    const response = await fetch(location.href).catch(() => null);
    if (response?.ok) location.reload();
  }, RETRY_MS);
}
