<!-- All that a browser is shown until it has a token. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import logo from '../logo.svg';

  interface Props {
    title: string;
    words: Snippet;
    onsubmit?: () => unknown;
    children?: Snippet;
  }
  const { title, words, onsubmit, children }: Props = $props();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onsubmit?.();
  }
</script>

<svelte:head><title>EvoLife Console</title></svelte:head>

<main>
  <form class="floating" onsubmit={submit}>
    <img src={logo} alt="" width="40" height="40" />
    <h1>{title}</h1>
    <p>{@render words()}</p>
    {@render children?.()}
  </form>
</main>

<style>
  main {
    display: grid;
    flex: 1;
    place-items: center;
    padding: 16px;
    background: var(--canvas);
  }
  form {
    display: grid;
    gap: 14px;
    max-width: 420px;
    padding: clamp(20px, 5vw, 32px);
  }
  h1 {
    font-size: 18px;
  }
  p {
    margin-top: -6px;
    color: var(--muted);
  }
</style>
