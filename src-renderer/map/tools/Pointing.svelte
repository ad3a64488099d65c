<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Crosshair } from '../../shared/icons.ts';
  import { view } from '../../shared/view.svelte.ts';
  import { getViewport } from '../viewport.svelte.ts';
  import { Pointer, type Gestures } from './pointer.svelte.ts';

  interface Props extends Gestures {
    /** What to do next. */
    prompt: string;
    /** For a tool that draws a preview. */
    pointer?: Pointer;
    /** Goes under the prompt. */
    children?: Snippet;
  }
  const { prompt, pointer = new Pointer(), children, ...gestures }: Props = $props();
  const viewport = getViewport()();
  const takesDrags = $derived(gestures.ondrag !== undefined);

  $effect(() => pointer.follow(viewport, () => gestures));
  // Arrow keys and Enter point as well as the mouse does.
  $effect(() => viewport.map.getContainer().focus());
  $effect(() => {
    if (!takesDrags) return;
    viewport.map.dragging.disable();
    return () => viewport.map.dragging.enable();
  });
</script>

<div class="pointing floating">
  <div class="prompt row">
    <Crosshair />
    <strong class="grows" role="status">{prompt}</strong>
    <button class="button small" aria-keyshortcuts="Escape" onclick={() => (view.tool = null)}>
      Cancel <kbd class="note">Esc</kbd>
    </button>
  </div>
  {#if children}<div class="more row note">{@render children()}</div>{/if}
</div>

<style>
  .pointing {
    max-width: 100%;
    overflow: hidden;
    border: 0;
  }
  .pointing:has(.more) {
    width: 620px;
  }
  .prompt {
    padding: 4px 4px 4px 12px;
    background: var(--amber-fill);
    color: var(--on-amber);
  }
  .more {
    min-height: 36px;
    padding: 4px 4px 4px 12px;
    line-height: 1.3;
  }
  button {
    border-color: transparent;
  }
  kbd {
    font-family: inherit;
  }
</style>
