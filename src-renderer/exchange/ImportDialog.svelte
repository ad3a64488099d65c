<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import Dialog from '../shared/Dialog.svelte';
  import { counted } from '../shared/format.ts';
  import { Check, Restore, Spinner, Upload, Warning } from '../shared/icons.ts';
  import Notice from '../shared/Notice.svelte';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { Importing } from './importing.svelte.ts';
  import ImportRows from './ImportRows.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const importing = new Importing();
  const { file, preview, problem, changeId, writing } = $derived(importing);
  const changes = $derived(preview ? preview.added + preview.updated : 0);
  let floor = $state(view.floor?.name ?? '');
  let chooser: HTMLInputElement;

  function look(chosen: File | null | undefined) {
    if (chosen && !writing.busy) void importing.look(chosen, floor === '' ? undefined : floor);
  }

  function choose() {
    look(chooser.files?.[0]);
    // The same file may be chosen again, once it is mended.
    chooser.value = '';
  }

  function drop(event: DragEvent) {
    event.preventDefault();
    look(event.dataTransfer?.files[0]);
  }
</script>

<svelte:window ondragover={(event) => event.preventDefault()} ondrop={drop} />

<Dialog title="Import places" width="720px" isForm={file !== null} {onclose}>
  <div class="dialog-form">
    <div class="dialog-body scrolls">
      <div class="choices">
        <div class="field">
          File
          <button class="button file" disabled={writing.busy} onclick={() => chooser.click()}>
            <Upload /><span class="one-line">{file?.name ?? 'Choose a CSV or JSON file'}</span>
          </button>
          <input
            type="file"
            accept=".csv,.tsv,.txt,.json"
            hidden
            bind:this={chooser}
            onchange={choose}
          />
        </div>
        <label class="field">
          Floor
          <select
            bind:value={floor}
            disabled={writing.busy || changeId !== null}
            onchange={() => look(file)}
          >
            {#each live.floors as { id, name } (id)}<option value={name}>{name}</option>{/each}
            <option value="">As each row says</option>
          </select>
        </label>
      </div>

      {#if preview}
        {#each preview.warnings as warning (warning)}<Notice icon={Warning} amber>
            {warning}
          </Notice>{/each}
        <ImportRows {preview} isDone={changeId !== null} />
      {:else if problem}
        <Problem message={problem} />
      {:else if file}
        <p class="note row" role="status"><Spinner class="spins" />Reading {file.name}…</p>
      {:else}
        <p class="note">
          A file needs the columns <code>name</code>, <code>x</code> and <code>y</code>, in metres.
          It may have <code>yaw</code>, <code>description</code> and <code>aliases</code>. You will
          see what each row does before anything is stored.
        </p>
      {/if}
    </div>

    <div class="dialog-foot">
      <Problem message={writing.error} />
      <div class="row">
        <p class={['row grows', changeId ? 'done' : 'note']} role="status">
          {#if changeId}<Check />Imported {counted(changes, 'place')}.
          {:else if importing.wasUndone}The import was undone.
          {:else if preview?.errors.length}Mend the errors, and choose the file again.
          {:else if preview && changes === 0}There is nothing new in this file.{/if}
        </p>
        {#if changeId}
          <button class="button" disabled={writing.busy} onclick={() => importing.undo()}>
            <Restore />Undo
          </button>
        {:else}
          <button class="button" onclick={onclose}>Cancel</button>
        {/if}
        <!-- One button for both, so that it keeps the focus. -->
        <button
          class="button primary"
          disabled={!changeId && !importing.canImport}
          onclick={changeId ? onclose : () => importing.commit()}
        >
          {#if writing.busy}<Spinner class="spins" />{/if}
          {#if changeId}Done{:else if importing.canImport}Import {counted(
              changes,
              'place',
            )}{:else}Import{/if}
        </button>
      </div>
    </div>
  </div>
</Dialog>

<style>
  .choices {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    gap: 12px;
  }
  .file {
    justify-content: start;
    min-width: 0;
  }
  .done {
    color: var(--green);
    font-weight: 500;
  }
</style>
