import type { Dated } from 'docusaurus-plugin-ledgerlight';
import { useEffect, useState } from 'react';

const POLL_MS = 60_000;

export interface Live<Data> {
  data: Data;
  /** Why its lit lamps are dimmed: it is too old, or the site no longer publishes it. */
  lapse?: 'expired' | 'withdrawn';
}

/** The verdicts that the page was built with, or a newer deploy's once `url` serves them. */
export function useLive<Data extends Dated | undefined>(
  built: Data,
  url: string | undefined,
): Live<Data> {
  const [fetched, setFetched] = useState<{ url: string; data?: Data; isGone: boolean }>();
  // Unset on the server and while hydrating, which must both draw the same page.
  const [now, setNow] = useState<number>();

  useEffect(() => {
    const controller = new AbortController();
    const refresh = async (): Promise<void> => {
      setNow(Date.now());
      if (!url || document.hidden) return;
      const response = await fetch(url, { cache: 'no-cache', signal: controller.signal });
      if (response.status === 404) setFetched((last) => ({ ...last, url, isGone: true }));
      if (!response.ok) return;
      const data = await response.json();
      setFetched((last) =>
        isNewer(data, last?.url === url ? last.data : undefined) || last?.isGone
          ? { url, data, isGone: false }
          : last,
      );
    };
    // When the site cannot be reached, what is shown stays, with its date, until it expires.
    const tryRefresh = (): void => void refresh().catch(() => {});

    tryRefresh();
    const timer = setInterval(tryRefresh, POLL_MS);
    document.addEventListener('visibilitychange', tryRefresh, { signal: controller.signal });
    return () => {
      clearInterval(timer);
      controller.abort();
    };
  }, [url]);

  const latest = fetched?.url === url ? fetched : undefined;
  const data = latest?.data && isNewer(latest.data, built) ? latest.data : built;
  if (latest?.isGone) return { data, lapse: 'withdrawn' };
  const isExpired = now !== undefined && data?.expiresAt && now > Date.parse(data.expiresAt);
  return { data, lapse: isExpired ? 'expired' : undefined };
}

function isNewer(candidate: Dated, shown: Dated | undefined): boolean {
  return candidate.judgedAt > (shown?.judgedAt ?? '');
}
