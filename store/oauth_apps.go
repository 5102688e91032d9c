package store

import "context"

// OAuthApp is this installation's registration with a service. With no ClientID there is none.
type OAuthApp struct{ ClientID, ClientSecret string }

type storedApp struct {
	ClientID     string `json:"client_id"`
	SealedSecret []byte `json:"sealed_secret"`
}

// OAuthApp gives what the administrator entered. If the secret cannot be unsealed, the rest comes with the error.
func (s *Store) OAuthApp(ctx context.Context, service string) (OAuthApp, error) {
	stored, err := setting[storedApp](ctx, s, "oauth_app:"+service)
	app := OAuthApp{ClientID: stored.ClientID}
	if err != nil || app.ClientID == "" {
		return app, err
	}
	if app.ClientSecret, err = s.unseal(stored.SealedSecret); err != nil {
		return app, Invalid("The app's saved secret cannot be read with this server's secret key. The administrator can enter it again.")
	}
	return app, nil
}

// SetOAuthApp stores a registration, with its secret encrypted.
func (s *Store) SetOAuthApp(ctx context.Context, service string, app OAuthApp) error {
	sealed, err := s.seal(app.ClientSecret)
	if err != nil {
		return err
	}
	return s.setSetting(ctx, "oauth_app:"+service, storedApp{plainText(app.ClientID), sealed})
}
