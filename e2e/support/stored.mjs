/** Runs in the page: puts a sample of e2e/stored into the browser's storage. */
export async function storeInBrowser({ indexedDB: large, ...areas }) {
  for (const [area, records] of Object.entries(areas)) Object.assign(window[area], records);
  const opening = indexedDB.open('keyval-store');
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore('keyval');
    for (const [key, text] of Object.entries(large)) store.put(text, key);
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
}
