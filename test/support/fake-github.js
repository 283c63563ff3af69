import { hash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { strToU8, zipSync } from 'fflate';
import { answer, serve } from './loopback.js';

const REPOSITORY = 'acme/shop';
export const TOKEN = 'secret-github-token';

/**
 * GitHub's Actions API as its documentation describes it, and a second host for downloads.
 * Give the code under test `env`. `latency` delays every reply, in milliseconds.
 *
 *   const run = github.addRun({ head_sha });
 *   github.addArtifact(run, 'unit-1', { 'unit.json': '…' });
 */
export async function startFakeGitHub({ latency = 0 } = {}) {
  const runs = [];
  const artifacts = [];
  const jobs = [];
  const signedUrls = new Map();
  const faults = [];
  const cache = mkdtempSync(join(tmpdir(), 'ledgerlight-cache-'));

  const host = (respond) =>
    serve(async (request, response) => {
      await sleep(latency);
      const fault = faults.find(({ path, times }) => times > 0 && path.test(request.url));
      if (fault) fault.times--;
      (fault?.respond ?? respond(request))(request, response);
    });

  const storage = await host(({ url }) => {
    const body = signedUrls.get(url);
    // Single use stands in for a signature that runs out.
    signedUrls.delete(url);
    return body ? answer(200, body) : answer(403);
  });

  const api = await host(({ url, headers }) => {
    if (headers.authorization !== `Bearer ${TOKEN}`)
      return json(401, { message: 'Bad credentials' });
    const address = new URL(url, api.url);
    const route = address.pathname.replace(`/repos/${REPOSITORY}/actions/`, '');
    const [kind, id, part] = route.split('/');
    const run = runs.find((candidate) => `${candidate.id}` === id);
    if (kind === 'workflows') return listRuns(address, decodeURIComponent(id));
    if (kind === 'artifacts') return redirectToStorage(Number(id));
    if (kind !== 'runs' || !run) return json(404, { message: 'Not Found' });
    if (!part) return json(200, run);
    if (part === 'jobs') return listJobs(address, run);
    const uploaded = artifacts.filter(({ listed }) => listed.workflow_run.id === run.id);
    return page(
      address,
      'artifacts',
      uploaded.map(({ listed }) => listed),
    );
  });

  function listRuns(address, workflow) {
    const own = runs.filter(({ path }) => path === `.github/workflows/${workflow}`);
    if (own.length === 0) return json(404, { message: 'Not Found' });
    const commit = address.searchParams.get('head_sha');
    return page(
      address,
      'workflow_runs',
      own.filter((run) => !commit || run.head_sha === commit),
    );
  }

  function listJobs(address, run) {
    const isAll = address.searchParams.get('filter') === 'all';
    const shown = jobs.filter(
      (job) => job.run_id === run.id && (isAll || job.run_attempt === run.run_attempt),
    );
    return page(address, 'jobs', shown);
  }

  function redirectToStorage(id) {
    const { listed, body } = artifacts.find((artifact) => artifact.listed.id === id);
    if (listed.expired) return json(410, { message: 'Artifact has expired' });
    const path = `/blobs/${id}?sig=secret-signature-${api.requests.length}`;
    signedUrls.set(path, body);
    return answer(302, '', { location: storage.url + path });
  }

  return {
    api,
    storage,
    env: {
      GITHUB_API_URL: api.url,
      GITHUB_REPOSITORY: REPOSITORY,
      GITHUB_TOKEN: TOKEN,
      LEDGERLIGHT_CACHE_DIR: cache,
    },

    addRun({ workflow = 'ci.yml', ...fields }) {
      const id = 101 + runs.length;
      const now = new Date().toISOString();
      runs.push({
        id,
        path: `.github/workflows/${workflow}`,
        status: 'completed',
        conclusion: 'success',
        html_url: `https://github.example/${REPOSITORY}/actions/runs/${id}`,
        created_at: now,
        updated_at: now,
        run_attempt: 1,
        run_started_at: now,
        repository: { full_name: REPOSITORY },
        head_repository: { full_name: REPOSITORY },
        ...fields,
      });
      return runs.at(-1);
    },

    /** One execution of a job, in the run's latest attempt. */
    addJob(run, name, fields) {
      const { id, run_attempt } = run;
      jobs.push({ run_id: id, run_attempt, name, conclusion: 'success', ...fields });
    },

    /** `content` is `{ path: text }` for a zip, or the text of a bare file. */
    addArtifact(run, name, content, fields = {}) {
      const body = typeof content === 'string' ? Buffer.from(content) : zip(content);
      const listed = {
        id: 5001 + artifacts.length,
        name,
        size_in_bytes: body.length,
        expired: false,
        created_at: new Date().toISOString(),
        digest: `sha256:${hash('sha256', body)}`,
        workflow_run: { id: run.id, head_sha: run.head_sha },
        ...fields,
      };
      artifacts.push({ listed, body });
      return listed;
    },

    /** Hands requests whose path fits, on either host, to `respond`. */
    fail(path, respond, times = Infinity) {
      faults.push({ path, respond, times });
    },

    emptyCache: () => rmSync(cache, { recursive: true, force: true }),

    close() {
      api.close();
      storage.close();
      this.emptyCache();
    },
  };
}

function json(status, value, headers = {}) {
  return answer(status, JSON.stringify(value), { 'content-type': 'application/json', ...headers });
}

function page(address, key, items) {
  const size = Math.min(Number(address.searchParams.get('per_page') ?? 30), 100);
  const number = Number(address.searchParams.get('page') ?? 1);
  const link = (to, rel) => {
    address.searchParams.set('page', to);
    return `<${address}>; rel="${rel}"`;
  };
  const links = [
    number > 1 && link(number - 1, 'prev'),
    number * size < items.length && link(number + 1, 'next'),
  ].filter(Boolean);
  const shown = items.slice((number - 1) * size, number * size);
  const headers = links.length > 0 ? { link: links.join(', ') } : {};
  return json(200, { total_count: items.length, [key]: shown }, headers);
}

function zip(files) {
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}
