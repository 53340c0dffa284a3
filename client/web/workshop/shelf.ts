import type { Draft } from './draft.ts';

const DATABASE = 'mazerace-workshop';
const STORE = 'drafts';
const LATEST = 'latest';

/** Keeps the drawing over a reload. In IndexedDB, since a large maze would crowd the keys out of local storage. */
export interface Shelf {
  readonly found: Draft | undefined;
  /** Rejects if the browser has no room. */
  keep(draft: Draft): Promise<unknown>;
}

/** Rejects where the browser keeps nothing for this site. */
export async function openShelf(): Promise<Shelf> {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  return {
    found: await resultOf(database.transaction(STORE).objectStore(STORE).get(LATEST)),
    keep: (draft) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction(STORE, 'readwrite');
        Object.assign(transaction, { oncomplete: resolve, onabort: reject });
        transaction.objectStore(STORE).put(draft, LATEST);
        // At once, and not when the page is next idle, which may be never.
        transaction.commit();
      }),
  };
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
