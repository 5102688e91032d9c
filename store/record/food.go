package record

// FoodLabels is what a person has said of their foods, by each name's key.
type FoodLabels struct {
	Tags map[string][]string
	// MergedInto leads from a spelling to another of the same food, which may itself have been merged.
	MergedInto map[string]string
}

// Head is the key under which a spelling is listed.
func (l FoodLabels) Head(key string) string {
	for range len(l.MergedInto) {
		next, merged := l.MergedInto[key]
		if !merged {
			break
		}
		key = next
	}
	return key
}

// Keys lists a food's own key and all that were merged into it.
func (l FoodLabels) Keys(head string) []string {
	keys := []string{head}
	for key := range l.MergedInto {
		if l.Head(key) == head {
			keys = append(keys, key)
		}
	}
	return keys
}
