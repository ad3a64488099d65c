<script lang="ts">
  import type { Offered } from '../../src-main/api/profile.ts';
  import type { Field, Value } from './fields.ts';
  import Labelled from './Labelled.svelte';

  interface Props {
    field: Field;
    /** Undefined where it is neither discovered nor set. */
    value: Value | undefined;
    offered: Offered | null | undefined;
    fault: string | undefined;
    onchange: (value: Value | undefined) => void;
  }
  const { field, value, offered, fault, onchange }: Props = $props();
  const UNKNOWN = 'Not discovered';

  /** An emptied field is something that the robot lacks or, if it cannot lack it, is discovered again. */
  function commit({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const text = input.value.trim();
    if (text) onchange(field.kind === 'number' ? input.valueAsNumber : text);
    else onchange(field.kind === 'name' && field.optional ? null : undefined);
    input.value = String(value ?? '');
  }

  function takeSuggestion({ currentTarget: list }: { currentTarget: HTMLSelectElement }) {
    onchange(list.value);
    list.value = '';
  }
</script>

<Labelled label={field.label} {fault}>
  {#snippet children(control)}
    {#if field.kind === 'choice'}
      <select {...control} bind:value={() => value ?? null, onchange}>
        {#if value === undefined}<option value={null} disabled>{UNKNOWN}</option>{/if}
        {#each field.choices as [choice, words] (choice)}<option value={choice}>
            {words}
          </option>{/each}
      </select>
    {:else if field.kind === 'number'}
      <input
        {...control}
        type="number"
        step="any"
        {value}
        placeholder={UNKNOWN}
        onchange={commit}
      />
    {:else}
      {const suggestions = $derived((offered && field.suggest?.(offered)) ?? [])}
      <div>
        <input
          {...control}
          {value}
          title={String(value ?? '')}
          placeholder={value === undefined ? UNKNOWN : 'None'}
          spellcheck="false"
          autocomplete="off"
          onchange={commit}
        />
        <!-- Not a datalist, which would hide every choice that differs from the present value. -->
        {#if suggestions.length > 0}
          <select aria-label="Choices for {field.label}" onchange={takeSuggestion}>
            <option value="" disabled selected>The robot offers</option>
            {#each new Set(suggestions) as name (name)}<option>{name}</option>{/each}
          </select>
        {/if}
      </div>
    {/if}
  {/snippet}
</Labelled>

<style>
  div {
    position: relative;
  }
  div input {
    padding-right: 32px;
    text-overflow: ellipsis;
  }
  div select {
    position: absolute;
    top: 1px;
    right: 1px;
    width: 31px;
    height: 30px;
    padding: 0 0 0 31px;
    border: 0;
    cursor: pointer;
  }
</style>
