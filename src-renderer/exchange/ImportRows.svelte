<script lang="ts">
  import type {
    ImportError,
    ImportPreview,
    ImportRow,
  } from '../../src-main/api/exchange-methods.ts';
  import { counted } from '../shared/format.ts';

  const SHOWN = 200;
  const ACTIONS = {
    add: { hue: 'green', will: 'Add', did: 'Added' },
    update: { hue: 'blue', will: 'Update', did: 'Updated' },
    leave: { hue: '', will: 'Leave', did: 'Left' },
  };

  const { preview, isDone }: { preview: ImportPreview; isDone: boolean } = $props();

  const { added, updated, left, errors } = $derived(preview);
  const warned = $derived(preview.rows.filter(({ warning }) => warning).length);
  /** What needs a look comes first, or a long file would hide it. */
  const rank = ({ warning, action }: ImportRow) =>
    warning ? 0 : ['update', 'add', 'leave'].indexOf(action) + 1;
  const rows = $derived(preview.rows.toSorted((a, b) => rank(a) - rank(b)));
  const lines = $derived<(ImportError | ImportRow)[]>([...errors, ...rows]);
  const counts = $derived([
    { count: added, hue: 'green', words: isDone ? 'added' : 'to add' },
    { count: updated, hue: 'blue', words: isDone ? 'updated' : 'to update' },
    { count: left, hue: '', words: isDone ? 'left' : 'to leave' },
  ]);
</script>

<div class="stack">
  <p class="row wraps">
    {#if errors.length > 0}<span class="badge red">{counted(errors.length, 'error')}</span>{/if}
    {#if warned > 0}<span class="badge amber">{counted(warned, 'warning')}</span>{/if}
    {#each counts.filter(({ count }) => count > 0) as { count, hue, words } (hue)}
      <span class={['badge', hue]}>{count.toLocaleString('en-GB')} {words}</span>
    {/each}
  </p>
  {#if lines.length > 0}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="frame" role="region" aria-label="Rows" tabindex="0">
      <table>
        <thead>
          <tr><th>Row</th><th>Action</th><th>Place</th><th>Details</th></tr>
        </thead>
        <tbody>
          {#each lines.slice(0, SHOWN) as line (line)}
            <tr>
              <td class="note">{line.row}</td>
              {#if 'action' in line}
                {const { hue, will, did } = $derived(ACTIONS[line.action])}
                <td><span class={['badge', hue]}>{isDone ? did : will}</span></td>
                <td><span class="one-line" title={line.name}>{line.name}</span></td>
                <td class="note">
                  {line.note}
                  {#if line.warning}<span class="warning">{line.warning}</span>{/if}
                </td>
              {:else}
                <td><span class="badge red">Error</span></td>
                <td colspan="2" class="error">
                  {#if line.column}<strong>{line.column}</strong>{/if}
                  {#if line.value}“{line.value}”{/if}
                  {line.message}
                </td>
              {/if}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
  {#if lines.length > SHOWN}
    <p class="note">
      These are the first {SHOWN} of {lines.length.toLocaleString('en-GB')}, with errors, warnings
      and updates first.
    </p>
  {/if}
</div>

<style>
  .frame {
    max-height: clamp(140px, 100dvh - 400px, 380px);
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  table {
    width: 100%;
    border-spacing: 0;
    table-layout: fixed;
  }
  th,
  td {
    padding: 5px 10px;
    text-align: start;
    vertical-align: baseline;
  }
  th {
    position: sticky;
    top: 0;
    background: var(--sunken);
    color: var(--muted);
    font-size: 12px;
    font-weight: 500;
  }
  tr > :first-child {
    width: 62px;
    text-align: end;
    white-space: nowrap;
  }
  th:nth-child(2) {
    width: 88px;
  }
  th:nth-child(3) {
    width: 28%;
  }
  td {
    border-top: 1px solid var(--line);
  }
  .warning {
    color: var(--amber);
  }
  .error {
    color: var(--red);
  }
</style>
