<script lang="ts">
  import type { Snippet } from 'svelte';
  import { borrowFocus } from './focus.ts';
  import { X } from './icons.ts';

  interface Props {
    title: string;
    /** Any CSS length. */
    width: string;
    /** Whether it holds typing, which a stray click outside must not throw away. */
    isForm?: boolean;
    onclose: () => void;
    /** Beside the title. */
    tools?: Snippet;
    children: Snippet;
  }
  const { title, width, isForm = false, onclose, tools, children }: Props = $props();
  let dialog: HTMLElement;

  // While capturing, so that all dialogs have heard the key before the top one goes.
  let isOnTop = false;
  const noteRank = () => (isOnTop = !dialog.closest('[inert]'));

  function onkeydown({ key }: KeyboardEvent) {
    if (key === 'Escape' && isOnTop) onclose();
  }
</script>

<svelte:window onkeydowncapture={noteRank} {onkeydown} />

<!-- Not a modal dialog, which would put Stop out of reach. -->
<div class="layer">
  <div class="backdrop" role="presentation" onclick={isForm ? undefined : onclose}></div>
  <div
    bind:this={dialog}
    class="floating"
    style:width
    role="dialog"
    aria-label={title}
    tabindex="-1"
    {@attach borrowFocus}
  >
    <div class="title row">
      <h2 class="grows one-line" {title}>{title}</h2>
      {@render tools?.()}
      <button class="button quiet icon" aria-label="Close" onclick={onclose}><X /></button>
    </div>
    {@render children()}
  </div>
</div>

<style>
  .layer {
    position: fixed;
    inset: var(--header-height) 0 0;
    z-index: 1;
    display: flex;
    align-items: start;
    justify-content: center;
    padding: max(12px, (100dvh - 760px) / 4) 12px;
  }
  .backdrop {
    position: absolute;
    inset: 0;
    background: #0b0d12a6;
  }
  .floating {
    position: relative;
    display: flex;
    flex-direction: column;
    max-width: 100%;
    max-height: 100%;
    overflow: hidden;
    border-color: var(--line-strong);
    background: var(--surface);
    outline: 0;
  }
  .title {
    flex: none;
    height: 48px;
    padding: 0 8px 0 18px;
    border-bottom: 1px solid var(--line);
  }
  h2 {
    font-size: 15px;
  }
</style>
