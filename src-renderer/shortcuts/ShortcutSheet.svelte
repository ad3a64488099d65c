<script lang="ts">
  import Dialog from '../shared/Dialog.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { singleKeys } from './keys.ts';
  import { SHORTCUTS } from './shortcuts.ts';
</script>

<Dialog title="Keyboard shortcuts" width="820px" onclose={() => (view.dialog = null)}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div class="dialog-body scrolls" role="region" aria-label="Shortcuts" tabindex="0">
    <div class="columns">
      {#each Object.entries(SHORTCUTS) as [title, shortcuts] (title)}
        <section>
          <h3>{title}</h3>
          <dl>
            {#each shortcuts as { keys, does } (does)}
              <dt>
                {#each keys as key (key)}<kbd>{key}</kbd>{/each}
              </dt>
              <dd>{does}</dd>
            {/each}
          </dl>
        </section>
      {/each}
    </div>
  </div>
  <div class="dialog-foot">
    <label class="row">
      <input type="checkbox" bind:checked={singleKeys.isOn} />
      Use single letters and digits as shortcuts
    </label>
  </div>
</Dialog>

<style>
  .columns {
    columns: 340px;
    column-gap: 28px;
    margin-bottom: -14px;
  }
  section {
    padding-bottom: 14px;
    break-inside: avoid;
  }
  h3 {
    margin-bottom: 6px;
    color: var(--muted);
  }
  dl {
    display: grid;
    grid-template-columns: 116px minmax(0, 1fr);
    align-items: baseline;
    gap: 4px 8px;
  }
  dt {
    display: flex;
    gap: 4px;
  }
  kbd {
    min-width: 22px;
    padding: 0 5px;
    border: solid var(--line-strong);
    border-width: 1px 1px 2px;
    border-radius: 5px;
    background: var(--sunken);
    font: inherit;
    font-size: 11.5px;
    font-weight: 600;
    text-align: center;
    white-space: nowrap;
  }
</style>
