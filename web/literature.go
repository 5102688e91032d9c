package web

func (s *Server) literatureRoutes(site) {}
