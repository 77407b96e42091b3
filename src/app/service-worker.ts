/** The build puts these in: a name for this release, and the files to cache at once. */
declare const SITE: { cache: string; files: string[] };

type Extendable = Event & { waitUntil(work: Promise<unknown>): void };
type Fetching = Extendable & { request: Request; respondWith(response: Promise<Response>): void };

const scope = new URL('./', location.href).href;
const cacheName = `hotplate ${scope} ${SITE.cache}`;

// It never skips waiting: a new release takes over only when no tab runs the old one, which still needs its own files.
addEventListener('install', (event) => {
  (event as Extendable).waitUntil(caches.open(cacheName).then((cache) => cache.addAll(SITE.files)));
});

addEventListener('activate', (event) => {
  const isOld = (name: string): boolean => name.startsWith(`hotplate ${scope} `) && name !== cacheName;
  const cleaning = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  const { clients } = self as unknown as { clients: { claim(): Promise<void> } };
  (event as Extendable).waitUntil(cleaning.then(() => clients.claim()));
});

addEventListener('fetch', (event) => {
  const { request } = event as Fetching;
  const path = request.url.startsWith(scope) ? request.url.slice(scope.length).replace(/[?#].*/, '') : undefined;
  if (request.method !== 'GET' || path === undefined) return;
  if (path === '' || path === 'index.html') (event as Fetching).respondWith(page(request));
  else if (path.startsWith('assets/') || SITE.files.includes(path)) (event as Fetching).respondWith(asset(request));
});

/** The server's page when there is one, so that a new release shows on the next load. */
async function page(request: Request): Promise<Response> {
  return fetch(request).catch(
    async (error) => (await (await caches.open(cacheName)).match('./')) ?? Promise.reject(error),
  );
}

/** An asset's name holds a hash of its content, so a cached one is never stale. */
async function asset(request: Request): Promise<Response> {
  const cache = await caches.open(cacheName);
  const cached = await cache.match(request, { ignoreVary: true });
  if (cached) return cached;
  const response = await fetch(request);
  if (response.ok) await cache.put(request, response.clone()).catch(() => undefined);
  return response;
}

export {};
