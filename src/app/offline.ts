// The site is cached once the page has loaded, so that it never competes with what the user waits for.
if (import.meta.env.PROD && 'serviceWorker' in navigator) {
  const register = (): void => {
    // Private windows and pages served without TLS refuse; the designer then simply needs its server.
    navigator.serviceWorker.register('./service-worker.js').catch(() => undefined);
  };
  if (document.readyState === 'complete') register();
  else addEventListener('load', register);
}
