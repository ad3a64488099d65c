<script lang="ts">
  import { access } from '../client/access.svelte.ts';
  import { Action } from '../client/action.svelte.ts';
  import { request } from '../client/http.ts';
  import Gate from '../gate/Gate.svelte';
  import Unencrypted from '../pairing/Unencrypted.svelte';
  import { operator } from '../shared/operator.svelte.ts';
  import Problem from '../shared/Problem.svelte';

  /** The code is spent by the button, so a link's preview cannot use it up. */
  const { code, ondone }: { code: string | null; ondone: () => void } = $props();
  const pairing = new Action();

  const pair = () =>
    pairing.run(async () => {
      const body = JSON.stringify({ code, name: operator.given });
      const response = await request('pair', { method: 'POST', body });
      access.offer(((await response.json()) as { token: string }).token);
      ondone();
    });
</script>

{#if code}
  <Gate title="Pair this phone" onsubmit={pair}>
    {#snippet words()}
      It will be able to answer the robots’ questions, see what they see, and stop them.
    {/snippet}
    <label class="field">
      Your name
      <input
        required
        maxlength="200"
        pattern=".*\S.*"
        autocomplete="given-name"
        bind:value={operator.given}
      />
      <span class="note">Your answers are recorded under it.</span>
    </label>
    {#if location.protocol === 'http:'}<Unencrypted />{/if}
    <Problem message={pairing.error} />
    <button class="button primary">Pair</button>
    {#if access.token}
      <button type="button" class="button" onclick={ondone}>
        It is paired already: open the console
      </button>
    {/if}
  </Gate>
{:else}
  <Gate
    title={access.refused ? 'This phone’s access has been revoked' : 'This phone is not paired'}
  >
    {#snippet words()}
      At the console, choose <strong>Pair a phone</strong>, and scan its code with this phone’s
      camera.
    {/snippet}
  </Gate>
{/if}
