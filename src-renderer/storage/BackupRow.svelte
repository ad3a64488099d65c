<script lang="ts">
  import type { Backup } from '../../src-main/api/storage-methods.ts';
  import { moment } from '../shared/format.ts';
  import { Download, Restore, Trash } from '../shared/icons.ts';
  import { KINDS, size, type Intent } from './backups.ts';

  interface Props {
    backup: Backup;
    busy: boolean;
    /** What awaits confirmation. */
    intent: Intent | null;
    onask: (intent: Intent | null) => void;
    onconfirm: (intent: Intent) => void;
    ondownload: () => void;
  }
  const { backup, busy, intent, onask, onconfirm, ondownload }: Props = $props();
  const focus = (button: HTMLElement) => button.focus();
</script>

<li class="stack">
  <div class="row">
    <p class="grows">
      <strong>{moment(backup.madeAt)}</strong>
      <span class="note">{KINDS[backup.kind]} · {size(backup.bytes)}</span>
    </p>
    <button class="button small" disabled={busy} onclick={() => onask('restore')}>
      <Restore />Restore…
    </button>
    <button
      class="button small quiet icon"
      aria-label="Download"
      title="Download"
      disabled={busy}
      onclick={ondownload}
    >
      <Download />
    </button>
    <button
      class="button small quiet icon"
      aria-label="Delete…"
      title="Delete"
      disabled={busy}
      onclick={() => onask('delete')}
    >
      <Trash />
    </button>
  </div>
  {#if intent}
    <div class="confirm stack">
      <p role="alert">
        {#if intent === 'restore'}
          <strong>Replace the whole memory with this backup?</strong> Every robot halts. The present memory
          is backed up first. Photos that were erased since come back.
        {:else}
          <strong>Delete this backup?</strong> That cannot be undone.
        {/if}
      </p>
      <div class="row">
        <button class="button small danger" onclick={() => onconfirm(intent)}>
          {intent === 'restore' ? 'Halt robots and restore' : 'Delete for good'}
        </button>
        <button class="button small" {@attach focus} onclick={() => onask(null)}>Cancel</button>
      </div>
    </div>
  {/if}
</li>

<style>
  li {
    padding: 7px 8px 7px 12px;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  .grows {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 10px;
    font-variant-numeric: tabular-nums;
  }
  .confirm {
    margin: 0 0 2px -4px;
    padding: 9px 11px;
    border-radius: var(--radius);
    background: var(--amber-wash);
    font-size: 12px;
  }
</style>
