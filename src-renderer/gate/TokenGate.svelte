<script lang="ts">
  import { access } from '../client/access.svelte.ts';
  import { borrowFocus } from '../shared/focus.ts';
  import Problem from '../shared/Problem.svelte';
  import Gate from './Gate.svelte';

  const REFUSED = 'That token was not accepted. Use the address that the console printed last.';

  let pasted = $state('');
</script>

<Gate title="EvoLife Console needs its token" onsubmit={() => access.offer(pasted)}>
  {#snippet words()}
    The token keeps other people and other pages from driving your robots. Open the address that
    <code>evolife serve</code> printed when it started, or paste it here.
  {/snippet}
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
</Gate>
