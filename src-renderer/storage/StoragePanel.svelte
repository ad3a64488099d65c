<script lang="ts">
  import type { Backup, Restored } from '../../src-main/api/storage-methods.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { counted, moment } from '../shared/format.ts';
  import { Archive, Check, Spinner, Upload, Warning } from '../shared/icons.ts';
  import Notice from '../shared/Notice.svelte';
  import Problem from '../shared/Problem.svelte';
  import { undo } from '../shared/undo.svelte.ts';
  import BackupRow from './BackupRow.svelte';
  import { download, size, upload, type Intent } from './backups.ts';
  import UpkeepForm from './UpkeepForm.svelte';

  const revision = () => live.changes.storage;
  const status = query('storage.get', () => ({}), revision);
  const backups = query('backups.list', () => ({}), revision);
  const work = new Action();
  let doing = $state('');
  let done = $state<string | null>(null);
  /** What the operator is being asked to confirm. */
  let asked = $state.raw<{ name: string; intent: Intent } | null>(null);
  let chooser: HTMLInputElement;

  /** `task` returns what to say once it is done. */
  const run = (what: string, task: () => Promise<string | null>) =>
    work.run(async () => {
      [doing, done, asked] = [what, null, null];
      done = await task();
    });

  const backUp = () =>
    run('Backing up', async () => `Backed up ${size((await call('backups.create', {})).bytes)}.`);

  function offer() {
    const file = chooser.files?.[0];
    if (!file) return;
    void run(`Checking ${file.name}`, async () => {
      asked = { name: (await upload(file)).name, intent: 'restore' };
      return null;
    }).finally(() => (chooser.value = ''));
  }

  const outcomeOf = ({ replaced, setAside, stopped }: Restored): string =>
    [
      'Restored.',
      replaced && 'What it replaced is the newest backup below.',
      setAside && `The damaged memory is in ${setAside}.`,
      stopped.length > 0 && `Stop is latched for ${stopped.join(', ')}.`,
    ]
      .filter(Boolean)
      .join(' ');

  const confirm = ({ name, madeAt }: Backup, intent: Intent) =>
    run(intent === 'restore' ? 'Restoring' : 'Deleting', async () => {
      if (intent === 'delete') {
        await call('backups.remove', { name });
        return `Deleted the backup of ${moment(madeAt)}.`;
      }
      const restored = await call('backups.restore', { name });
      undo.offer = null;
      return outcomeOf(restored);
    });

  const save = ({ name }: Backup) => run('Downloading', () => download(name).then(() => null));
</script>

<div class="storage">
  <div class="main stack">
    <div class="row wraps">
      <div class="summary">
        <h3>Memory</h3>
        {#if status.value}
          <p class="note">
            {size(status.value.bytes)} · {counted(status.value.photos, 'photo')} · {size(
              status.value.freeBytes,
            )} free
          </p>
        {/if}
      </div>
      <input bind:this={chooser} type="file" aria-label="Backup file" hidden onchange={offer} />
      <button class="button" disabled={work.busy} onclick={() => chooser.click()}>
        <Upload />Restore a file…
      </button>
      <button class="button primary" disabled={work.busy} onclick={backUp}>
        <Archive />Back up now
      </button>
    </div>

    <Problem message={work.error ?? status.error ?? backups.error} />
    {#if status.value?.problem}<Notice icon={Warning} amber>{status.value.problem}</Notice>{/if}
    {#if work.busy}
      <Notice icon={Spinner}>{doing}…</Notice>
    {:else if done}
      <Notice icon={Check}>{done}</Notice>
    {/if}

    {#if backups.value?.length}
      <ul aria-label="Backups">
        {#each backups.value as backup (backup.name)}
          <BackupRow
            {backup}
            busy={work.busy}
            intent={asked?.name === backup.name ? asked.intent : null}
            onask={(intent) => (asked = intent && { name: backup.name, intent })}
            onconfirm={(intent) => confirm(backup, intent)}
            ondownload={() => save(backup)}
          />
        {/each}
      </ul>
    {:else if backups.value}
      <p class="none note">There are no backups yet.</p>
    {/if}
    {#if status.value}
      <p class="note">
        A backup is one file, photos included. These are on the memory's own disk, in
        {status.value.directory}, so download one now and then to keep elsewhere.
      </p>
    {/if}
  </div>
  {#if status.value}
    {#key JSON.stringify(status.value.settings)}<UpkeepForm stored={status.value.settings} />{/key}
  {/if}
</div>

<style>
  .storage {
    display: grid;
  }
  .main {
    gap: 12px;
    padding: 16px 18px;
  }
  .summary {
    flex: 1 1 220px;
  }
  ul,
  .none {
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  .none {
    padding: 28px;
    text-align: center;
  }
  @media (width >= 860px) {
    .storage {
      grid-template-columns: minmax(0, 1fr) 300px;
    }
  }
</style>
