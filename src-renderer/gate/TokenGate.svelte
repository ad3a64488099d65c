<script lang="ts">
  import { access } from '../client/access.svelte.ts';
  import logo from '../logo.svg';
  import { borrowFocus } from '../shared/focus.ts';
  import Problem from '../shared/Problem.svelte';

  const REFUSED = 'That token was not accepted. Use the address that the console printed last.';

  let pasted = $state('');

  function enter(event: SubmitEvent) {
    event.preventDefault();
    access.offer(pasted);
  }
</script>

<svelte:head><title>EvoLife Console</title></svelte:head>

<main>
  <form class="floating" onsubmit={enter}>
    <img src={logo} alt="" width="40" height="40" />
    <h1>EvoLife Console needs its token</h1>
    <p>
      The token keeps other people and other pages from driving your robots. Open the address that
      <code>evolife serve</code> printed when it started, or paste it here.
    </p>
    <label class="field">
      Token or address
      <input
        bind:value={pasted}
        required
        autocomplete="off"
        spellcheck="false"
        placeholder="{location.origin}/#token=…"
        {@attach borrowFocus}
      />
    </label>
    <Problem message={access.refused ? REFUSED : null} />
    <button class="button primary">Open the console</button>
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
    padding: 32px;
  }
  h1 {
    font-size: 18px;
  }
  p {
    margin-top: -6px;
    color: var(--muted);
  }
</style>
