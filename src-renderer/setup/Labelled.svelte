<!-- A field's label, with what is wrong with it underneath. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';

  interface Props {
    label: string;
    fault: string | undefined;
    /** Given the attributes that tie the control to its label and its fault. */
    children: Snippet<
      [Pick<HTMLAttributes<HTMLElement>, 'id' | 'aria-invalid' | 'aria-describedby'>]
    >;
  }
  const { label, fault, children }: Props = $props();
  const id = $props.id();

  const reveal = (note: HTMLElement) => note.parentElement?.scrollIntoView({ block: 'nearest' });
</script>

<div class="field">
  <label for={id}>{label}</label>
  {@render children({
    id,
    'aria-invalid': Boolean(fault),
    'aria-describedby': fault && `${id}-fault`,
  })}
  {#if fault}<p id="{id}-fault" class="note" {@attach reveal}>{fault}</p>{/if}
</div>

<style>
  div {
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    scroll-margin: 12px;
  }
  div :global([aria-invalid='true']) {
    border-color: var(--red);
  }
  p {
    color: var(--red);
  }
</style>
