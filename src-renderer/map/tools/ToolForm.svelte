<script lang="ts">
  import type { Snippet } from 'svelte';
  import Problem from '../../shared/Problem.svelte';
  import { view } from '../../shared/view.svelte.ts';
  import { Finishing } from './finishing.ts';

  interface Props {
    title: string;
    note: string;
    save: () => Promise<unknown>;
    /** The fields. */
    children: Snippet;
  }
  const { title, note, save, children }: Props = $props();
  const saving = new Finishing();

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void saving.run(save);
  }
</script>

<form class="floating" aria-label={title} {onsubmit}>
  <p><strong>{title}</strong> <span class="note">{note}</span></p>
  <div class="row wraps">
    {@render children()}
    <button class="button primary">Save</button>
    <button class="button quiet" type="button" onclick={() => (view.tool = null)}>Cancel</button>
  </div>
  <Problem message={saving.error} />
</form>

<style>
  form {
    display: grid;
    gap: 8px;
    width: min(100%, 620px);
    padding: 10px 12px 12px;
  }
  strong {
    margin-right: 4px;
  }
  form :global(input) {
    flex: 1 1 150px;
  }
</style>
